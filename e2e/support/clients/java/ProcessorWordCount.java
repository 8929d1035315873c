import java.util.Objects;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/** Counts each author's words. The input is keyed by author, so no repartitioning is needed. */
public class ProcessorWordCount extends ContextualProcessor<String, String, String, String> {
  public static void main(String[] args) {
    var store = Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore("counts"), Serdes.String(), Serdes.Long());
    StreamsRunner.run(new Topology()
        .addSource("source", "sentences")
        .addProcessor("count", ProcessorWordCount::new, "source")
        .addStateStore(store, "count")
        .addSink("sink", "processor-counts", "count"));
  }

  public void process(Record<String, String> sentence) {
    KeyValueStore<String, Long> counts = context().getStateStore("counts");
    for (var word : sentence.value().split(" ")) {
      var key = sentence.key() + "/" + word;
      long count = Objects.requireNonNullElse(counts.get(key), 0L) + 1;
      counts.put(key, count);
      context().forward(sentence.withKey(key).withValue(Long.toString(count)));
    }
  }
}
