import java.time.Duration;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;

/** Counts sentences by their author's city and by minute. */
public class WindowedJoinCount {
  public static void main(String[] args) {
    var builder = new StreamsBuilder();
    builder.<String, String>stream("sentences")
        .join(builder.<String, String>table("cities"), (sentence, city) -> city)
        .groupBy((author, city) -> city)
        .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofMinutes(1), Duration.ofDays(1)))
        .count(Materialized.as("counts"))
        .toStream()
        .map((city, count) -> KeyValue.pair(city.key() + "/" + city.window().start(), count.toString()))
        .to("windowed-counts");
    StreamsRunner.run(builder.build());
  }
}
