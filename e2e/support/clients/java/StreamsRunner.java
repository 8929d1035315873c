import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StateRestoreListener;

/** Runs a topology until it is killed, and reports what it restores from its changelogs. */
final class StreamsRunner implements StateRestoreListener {
  static void run(Topology topology) {
    var settings = Settings.load();
    settings.put("default.key.serde", Serdes.StringSerde.class);
    settings.put("default.value.serde", Serdes.StringSerde.class);
    var streams = new KafkaStreams(topology, settings);
    streams.setGlobalStateRestoreListener(new StreamsRunner());
    streams.start();
  }

  public void onRestoreStart(TopicPartition partition, String store, long from, long to) {}

  public void onBatchRestored(TopicPartition partition, String store, long offset, long records) {}

  public void onRestoreEnd(TopicPartition partition, String store, long records) {
    if (records > 0) System.out.println("restored " + store);
  }
}
