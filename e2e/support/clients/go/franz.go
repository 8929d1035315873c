package main

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

var ctx = context.Background()

var codecs = map[string]kgo.CompressionCodec{
	"none": kgo.NoCompression(), "gzip": kgo.GzipCompression(), "snappy": kgo.SnappyCompression(),
	"lz4": kgo.Lz4Compression(), "zstd": kgo.ZstdCompression(),
}

func franzOptions(options ...kgo.Opt) []kgo.Opt {
	options = append(options, kgo.SeedBrokers(env("BOOTSTRAP")))
	if config := tlsConfig(); config != nil {
		options = append(options, kgo.DialTLSConfig(config))
	}
	credentials := scram.Auth{User: env("SASL_USER"), Pass: env("SASL_PASSWORD")}
	switch env("MECHANISM") {
	case "PLAIN":
		options = append(options, kgo.SASL(plain.Auth{User: credentials.User, Pass: credentials.Pass}.AsMechanism()))
	case "SCRAM-SHA-256":
		options = append(options, kgo.SASL(credentials.AsSha256Mechanism()))
	case "SCRAM-SHA-512":
		options = append(options, kgo.SASL(credentials.AsSha512Mechanism()))
	}
	return options
}

func franzGroupOptions(options ...kgo.Opt) []kgo.Opt {
	return franzOptions(append(options, kgo.ConsumerGroup(env("GROUP")), kgo.ConsumeTopics(env("TOPIC")),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.DisableAutoCommit())...)
}

func franzRead(poll func(context.Context, int) kgo.Fetches) (records []*kgo.Record) {
	for len(records) < count() {
		fetches := poll(ctx, count()-len(records))
		check(fetches.Err())
		records = append(records, fetches.Records()...)
	}
	return records
}

func franzProduce() {
	client := must(kgo.NewClient(franzOptions(kgo.ProducerBatchCompression(codecs[env("COMPRESSION")]))...))
	defer client.Close()
	var records []*kgo.Record
	for _, entry := range input() {
		records = append(records, &kgo.Record{Topic: env("TOPIC"), Key: entry.key, Value: entry.value})
	}
	check(client.ProduceSync(ctx, records...).FirstErr())
}

func franzConsume() {
	client := must(kgo.NewClient(franzGroupOptions()...))
	defer client.Close()
	records := franzRead(client.PollRecords)
	for _, record := range records {
		fmt.Printf("%s:%s\n", record.Key, record.Value)
	}
	check(client.CommitRecords(ctx, records...))
}

func franzCopy() {
	session := must(kgo.NewGroupTransactSession(franzGroupOptions(kgo.TransactionalID(env("GROUP")))...))
	defer session.Close()
	// An abort rewinds the session, so the second round reads the same records.
	for _, outcome := range []kgo.TransactionEndTry{kgo.TryAbort, kgo.TryCommit} {
		var copies []*kgo.Record
		for _, record := range franzRead(session.PollRecords) {
			copies = append(copies, &kgo.Record{Topic: env("TARGET"), Key: record.Key, Value: record.Value})
		}
		check(session.Begin())
		check(session.ProduceSync(ctx, copies...).FirstErr())
		if must(session.End(ctx, outcome)) != bool(outcome) {
			panic("the transaction did not end as asked")
		}
	}
}
