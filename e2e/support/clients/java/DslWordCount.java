import java.util.List;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;

public class DslWordCount {
  public static void main(String[] args) {
    var builder = new StreamsBuilder();
    builder.<String, String>stream("sentences")
        .flatMapValues(sentence -> List.of(sentence.split(" ")))
        .groupBy((author, word) -> word)
        .count(Materialized.as("counts"))
        .toStream()
        .mapValues(count -> count.toString())
        .to("dsl-counts");
    StreamsRunner.run(builder.build());
  }
}
