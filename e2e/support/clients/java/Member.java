import java.time.Duration;
import java.util.Collection;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A group member that subscribes to a pattern, reports what happens to it, and leaves when it reads a line. */
public class Member implements ConsumerRebalanceListener {
  public static void main(String[] args) throws Exception {
    var settings = Settings.load();
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      if ("consumer".equals(settings.get("group.protocol"))) {
        consumer.subscribe(new SubscriptionPattern(args[0]), new Member());
      } else {
        consumer.subscribe(Pattern.compile(args[0]), new Member());
      }
      while (System.in.available() == 0) {
        for (var record : consumer.poll(Duration.ofMillis(100))) System.out.println("read " + record.value());
      }
    }
  }

  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    for (var partition : partitions) System.out.println("assigned " + partition);
  }

  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    for (var partition : partitions) System.out.println("revoked " + partition);
  }
}
