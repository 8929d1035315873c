import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.*;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.*;

/**
 * Writes numbers to "numbers" with an idempotent producer, and copies them to "copies" in transactions, of which it
 * aborts some. Once its input ends, it finishes copying and prints how many there were.
 */
public class Failover {
  static volatile boolean stopping = false;

  public static void main(String[] args) throws Exception {
    var written = CompletableFuture.supplyAsync(Failover::write, task -> new Thread(task).start());
    var copied = CompletableFuture.runAsync(() -> copy(written), task -> new Thread(task).start());
    copied.exceptionally(Failover::die);
    written.exceptionally(Failover::die);
    System.in.readAllBytes();
    stopping = true;
    copied.get();
    System.out.println("wrote " + written.get());
  }

  static <T> T die(Throwable error) {
    error.printStackTrace();
    Runtime.getRuntime().halt(1);
    return null;
  }

  static Producer<String, String> producer(Map<String, String> own) {
    var settings = Settings.load();
    settings.putAll(Map.of("linger.ms", "0", "delivery.timeout.ms", "600000", "retry.backoff.max.ms", "100",
        "reconnect.backoff.max.ms", "100"));
    settings.putAll(own);
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  static int write() {
    try (var producer = producer(Map.of())) {
      int count = 0;
      for (; !stopping; count++) {
        producer.send(new ProducerRecord<>("numbers", "" + count % 7, "" + count), (sent, error) -> {
          if (error != null) die(error);
        });
        java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
      }
      return count;
    }
  }

  static void copy(CompletableFuture<Integer> written) {
    var settings = Settings.load();
    settings.putAll(Map.of("group.id", "copier", "auto.offset.reset", "earliest", "enable.auto.commit", "false",
        "retry.backoff.max.ms", "100", "reconnect.backoff.max.ms", "100"));
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        var producer = producer(Map.of("transactional.id", "copier"))) {
      consumer.subscribe(List.of("numbers"));
      producer.initTransactions();
      for (int round = 0, copied = 0; !written.isDone() || copied < written.join(); round++) {
        var records = consumer.poll(java.time.Duration.ofMillis(100));
        if (records.isEmpty()) continue;
        if (transact(producer, consumer, records, round % 5 != 0)) {
          copied += records.count();
          System.out.println("copied " + copied);
        } else {
          for (var partition : records.partitions()) consumer.seek(partition, records.records(partition).get(0).offset());
        }
      }
    }
  }

  static boolean transact(Producer<String, String> producer, Consumer<String, String> consumer,
      ConsumerRecords<String, String> records, boolean commits) {
    producer.beginTransaction();
    try {
      for (var record : records) producer.send(new ProducerRecord<>("copies", record.key(), record.value()));
      producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
      producer.flush();
      if (commits) {
        untilAnswered(producer::commitTransaction);
        return true;
      }
    } catch (KafkaException abortable) {
      abortable.printStackTrace();
    }
    untilAnswered(producer::abortTransaction);
    return false;
  }

  static void untilAnswered(Runnable end) {
    try {
      end.run();
    } catch (TimeoutException unknown) {
      untilAnswered(end);
    }
  }
}
