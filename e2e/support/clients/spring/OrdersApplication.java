package orders;

import java.util.List;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.*;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Sends three orders: one succeeds, one succeeds when retried, and one ends as a dead letter. */
@SpringBootApplication
@EnableScheduling
public class OrdersApplication {
  public static void main(String[] args) {
    SpringApplication.run(OrdersApplication.class, args);
  }

  @Bean
  NewTopic orders() {
    return TopicBuilder.name("orders").partitions(3).config("retention.ms", "3600000").build();
  }

  @Bean
  ApplicationRunner send(KafkaTemplate<String, String> template) {
    return arguments -> List.of("sound", "flaky", "poison").forEach(order -> template.send("orders", order, order).join());
  }

  @RetryableTopic(attempts = "3", backOff = @BackOff(delay = 100, multiplier = 2), numPartitions = "3")
  @KafkaListener(topics = "orders", groupId = "shipping")
  void ship(ConsumerRecord<String, String> order) {
    System.out.println("order " + order.value() + " tried on " + order.topic());
    if (order.value().equals("poison") || order.value().equals("flaky") && order.topic().equals("orders")) {
      throw new IllegalStateException("cannot ship " + order.value());
    }
    System.out.println("order " + order.value() + " shipped");
  }

  @DltHandler
  void giveUp(ConsumerRecord<String, String> order) {
    System.out.println("order " + order.value() + " given up on " + order.topic());
  }
}
