package main

import (
	"context"
	"fmt"

	"github.com/IBM/sarama"
	"github.com/xdg-go/scram"
)

// At this version sarama sends fixed, old requests without asking what the broker supports.
func saramaConfig() *sarama.Config {
	config := sarama.NewConfig()
	config.Version = sarama.V2_8_0_0
	config.ApiVersionsRequest = false
	config.Producer.Return.Successes = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Producer.Idempotent = true
	config.Net.MaxOpenRequests = 1
	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	config.Consumer.Offsets.AutoCommit.Enable = false
	config.Consumer.IsolationLevel = sarama.ReadCommitted
	config.Net.TLS.Config = tlsConfig()
	config.Net.TLS.Enable = config.Net.TLS.Config != nil

	login := &config.Net.SASL
	login.Enable = env("MECHANISM") != ""
	login.Mechanism = sarama.SASLMechanism(env("MECHANISM"))
	login.User, login.Password = env("SASL_USER"), env("SASL_PASSWORD")
	login.SCRAMClientGeneratorFunc = func() sarama.SCRAMClient { return &scramClient{} }
	return config
}

type scramClient struct{ *scram.ClientConversation }

func (client *scramClient) Begin(user, password, authorizationID string) error {
	hashes := map[string]scram.HashGeneratorFcn{"SCRAM-SHA-256": scram.SHA256, "SCRAM-SHA-512": scram.SHA512}
	client.ClientConversation = must(hashes[env("MECHANISM")].NewClient(user, password, authorizationID)).NewConversation()
	return nil
}

func saramaMessage(topic string, key, value []byte) *sarama.ProducerMessage {
	return &sarama.ProducerMessage{Topic: topic, Key: sarama.ByteEncoder(key), Value: sarama.ByteEncoder(value)}
}

func saramaProduce() {
	config := saramaConfig()
	check(config.Producer.Compression.UnmarshalText([]byte(env("COMPRESSION"))))
	producer := must(sarama.NewSyncProducer([]string{env("BOOTSTRAP")}, config))
	var messages []*sarama.ProducerMessage
	for _, entry := range input() {
		messages = append(messages, saramaMessage(env("TOPIC"), entry.key, entry.value))
	}
	check(producer.SendMessages(messages))
	check(producer.Close())
}

type member struct {
	sessions chan sarama.ConsumerGroupSession
	messages chan *sarama.ConsumerMessage
}

func (m member) Setup(session sarama.ConsumerGroupSession) error {
	m.sessions <- session
	return nil
}

func (m member) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func (m member) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		select {
		case m.messages <- message:
		case <-session.Context().Done():
			return nil
		}
	}
	return nil
}

// saramaRead joins the group, hands COUNT messages to handle, and leaves.
func saramaRead(handle func(sarama.ConsumerGroupSession, []*sarama.ConsumerMessage)) {
	group := must(sarama.NewConsumerGroup([]string{env("BOOTSTRAP")}, env("GROUP"), saramaConfig()))
	m := member{make(chan sarama.ConsumerGroupSession), make(chan *sarama.ConsumerMessage)}
	running, stop := context.WithCancel(ctx)
	ended := make(chan bool)
	go func() {
		check(group.Consume(running, []string{env("TOPIC")}, m))
		close(ended)
	}()

	session := <-m.sessions
	messages := make([]*sarama.ConsumerMessage, count())
	for index := range messages {
		messages[index] = <-m.messages
	}
	handle(session, messages)
	stop()
	<-ended
	check(group.Close())
}

func saramaConsume() {
	saramaRead(func(session sarama.ConsumerGroupSession, messages []*sarama.ConsumerMessage) {
		for _, message := range messages {
			fmt.Printf("%s:%s\n", message.Key, message.Value)
			session.MarkMessage(message, "")
		}
		session.Commit()
	})
}

func saramaCopy() {
	config := saramaConfig()
	config.Producer.Transaction.ID = env("GROUP")
	producer := must(sarama.NewSyncProducer([]string{env("BOOTSTRAP")}, config))
	saramaRead(func(_ sarama.ConsumerGroupSession, messages []*sarama.ConsumerMessage) {
		for _, end := range []func() error{producer.AbortTxn, producer.CommitTxn} {
			check(producer.BeginTxn())
			var copies []*sarama.ProducerMessage
			for _, message := range messages {
				copies = append(copies, saramaMessage(env("TARGET"), message.Key, message.Value))
				check(producer.AddMessageToTxn(message, env("GROUP"), nil))
			}
			check(producer.SendMessages(copies))
			check(end())
		}
	})
	check(producer.Close())
}
