import static java.lang.System.getenv;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.*;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** The test client of ../job.ts, on Apache Kafka's own library. */
public class Client {
  public static void main(String[] args) throws Exception {
    switch (getenv("ACTION")) {
      case "produce" -> produce();
      case "consume" -> consume();
      default -> copy();
    }
  }

  static Producer<String, String> producer(String setting, String value) {
    var settings = Settings.load();
    settings.put(setting, value);
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  static Consumer<String, String> consumer() {
    var settings = Settings.load();
    settings.putAll(Map.of("group.id", getenv("GROUP"), "auto.offset.reset", "earliest",
        "enable.auto.commit", "false", "isolation.level", "read_committed", "max.poll.records", "1"));
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(List.of(getenv("TOPIC")));
    return consumer;
  }

  static List<ConsumerRecord<String, String>> read(Consumer<String, String> consumer) {
    var records = new ArrayList<ConsumerRecord<String, String>>();
    while (records.size() < Integer.parseInt(getenv("COUNT"))) {
      consumer.poll(Duration.ofSeconds(1)).forEach(records::add);
    }
    return records;
  }

  static void produce() throws Exception {
    try (var producer = producer("compression.type", getenv("COMPRESSION"))) {
      var sends = new ArrayList<Future<RecordMetadata>>();
      for (var line : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
        var entry = line.split(":", 2);
        sends.add(producer.send(new ProducerRecord<>(getenv("TOPIC"), entry[0], entry[1])));
      }
      for (var send : sends) send.get();
    }
  }

  static void consume() {
    try (var consumer = consumer()) {
      for (var record : read(consumer)) System.out.println(record.key() + ":" + record.value());
      consumer.commitSync();
    }
  }

  static void copy() {
    try (var consumer = consumer(); var producer = producer("transactional.id", getenv("GROUP"))) {
      var records = read(consumer);
      producer.initTransactions();
      for (var end : List.<Runnable>of(producer::abortTransaction, producer::commitTransaction)) {
        producer.beginTransaction();
        var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
        for (var record : records) {
          producer.send(new ProducerRecord<>(getenv("TARGET"), record.key(), record.value()));
          offsets.put(new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1));
        }
        producer.flush();
        producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
        end.run();
      }
    }
  }
}
