// The benchmark's load. Each action prints what it measured as one line of JSON.
package main

import (
	"context"
	"fmt"
	"math/rand"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"
)

var loads = map[string]func(){
	"produce-each": produceEach, "commit-each": commitEach, "transact-each": transactEach,
	"latency": latency, "stream": stream, "backlog": backlog, "rebalance": rebalance,
}

func number(name string) int { return must(strconv.Atoi(env(name))) }

func loadClient(options ...kgo.Opt) *kgo.Client {
	usual := []kgo.Opt{kgo.DefaultProduceTopic(env("TOPIC")), kgo.ProducerLinger(0),
		kgo.ProducerBatchCompression(codecs[env("COMPRESSION")]), kgo.MetadataMinAge(50 * time.Millisecond)}
	if env("ACKS") == "1" {
		usual = append(usual, kgo.RequiredAcks(kgo.LeaderAck()), kgo.DisableIdempotentWrite(),
			kgo.MaxProduceRequestsInflightPerBroker(5))
	}
	return must(kgo.NewClient(franzOptions(append(usual, options...)...)...))
}

func reportRate(total int, start time.Time) {
	fmt.Printf("{\"rate\":%f}\n", float64(total)/time.Since(start).Seconds())
}

// Each client does its share of COUNT steps, one at a time. Its first step connects it, and is not timed.
func together(client func(index int) (step func(round int))) {
	clients := number("CLIENTS")
	rounds := count() / clients
	var connected, done sync.WaitGroup
	connected.Add(clients)
	for index := range clients {
		done.Go(func() {
			step := client(index)
			step(1)
			connected.Done()
			connected.Wait()
			for round := 2; round <= rounds; round++ {
				step(round)
			}
		})
	}
	connected.Wait()
	start := time.Now()
	done.Wait()
	reportRate(clients*(rounds-1), start)
}

func sendOne(client *kgo.Client) {
	check(client.ProduceSync(ctx, kgo.SliceRecord(make([]byte, 100))).FirstErr())
}

func produceEach() {
	together(func(int) func(int) {
		client := loadClient()
		return func(int) { sendOne(client) }
	})
}

func commitEach() {
	together(func(index int) func(int) {
		// Later versions name a topic by its id.
		versions := kversion.Stable()
		versions.SetMaxKeyVersion(kmsg.OffsetCommit.Int16(), 9)
		client := loadClient(kgo.MaxVersions(versions))
		return func(round int) {
			request := kmsg.NewPtrOffsetCommitRequest()
			request.Group = fmt.Sprintf("%s-%d", env("TOPIC"), index)
			request.Topics = []kmsg.OffsetCommitRequestTopic{{Topic: env("TOPIC"),
				Partitions: []kmsg.OffsetCommitRequestTopicPartition{{Offset: int64(round), LeaderEpoch: -1}}}}
			check(kerr.ErrorForCode(must(request.RequestWith(ctx, client)).Topics[0].Partitions[0].ErrorCode))
		}
	})
}

func transactEach() {
	together(func(index int) func(int) {
		client := loadClient(kgo.TransactionalID(fmt.Sprintf("%s-%d", env("TOPIC"), index)))
		return func(int) {
			check(client.BeginTransaction())
			sendOne(client)
			check(client.EndTransaction(ctx, kgo.TryCommit))
		}
	})
}

func latency() {
	producer, consumer := loadClient(), loadClient(kgo.ConsumeTopics(env("TOPIC")))
	var times []time.Duration
	for range count() {
		start := time.Now()
		producer.Produce(ctx, kgo.SliceRecord(make([]byte, 100)), func(_ *kgo.Record, err error) { check(err) })
		for consumer.PollFetches(ctx).NumRecords() == 0 {
		}
		times = append(times, time.Since(start))
		check(producer.Flush(ctx))
	}
	slices.Sort(times)
	fmt.Printf("{\"p99Ms\":%f}\n", times[len(times)*99/100].Seconds()*1000)
}

// Records of about 1,000 B of JSON, which compress to about a quarter. With KEYS, they repeat that many keys.
func stream() {
	random := rand.New(rand.NewSource(1))
	values := make([][]byte, 4096)
	for index := range values {
		for len(values[index]) < 980 {
			values[index] = fmt.Appendf(values[index], `{"item":%d,"state":"shipped"},`, random.Intn(1e6))
		}
	}
	client := loadClient(kgo.ProducerBatchMaxBytes(int32(number("BATCH_BYTES"))), kgo.MaxBufferedRecords(20_000),
		kgo.ProducerLinger(10*time.Millisecond))
	keys, _ := strconv.Atoi(env("KEYS"))
	start := time.Now()
	for index := range count() {
		record := kgo.SliceRecord(values[index%len(values)])
		if keys > 0 {
			record.Key = strconv.AppendInt(nil, int64(index%keys), 10)
		}
		client.Produce(ctx, record, func(_ *kgo.Record, err error) { check(err) })
	}
	check(client.Flush(ctx))
	reportRate(count(), start)
}

func backlog() {
	client := loadClient(kgo.ConsumeTopics(env("TOPIC")))
	start := time.Now()
	read := 0
	for read < count() {
		fetches := client.PollFetches(ctx)
		check(fetches.Err())
		read += fetches.NumRecords()
	}
	reportRate(read, start)
}

// From the first join until each of CLIENTS members holds one of as many partitions.
func rebalance() {
	held := make([]atomic.Int64, number("CLIENTS"))
	start := time.Now()
	for index := range held {
		add := func(sign int64) func(context.Context, *kgo.Client, map[string][]int32) {
			return func(_ context.Context, _ *kgo.Client, moved map[string][]int32) {
				held[index].Add(sign * int64(len(moved[env("TOPIC")])))
			}
		}
		loadClient(kgo.ConsumerGroup(env("TOPIC")), kgo.ConsumeTopics(env("TOPIC")), kgo.DisableAutoCommit(),
			kgo.Balancers(kgo.RangeBalancer()), kgo.HeartbeatInterval(100*time.Millisecond),
			kgo.OnPartitionsAssigned(add(1)), kgo.OnPartitionsRevoked(add(-1)), kgo.OnPartitionsLost(add(-1)))
	}
	for index := 0; index < len(held); index++ {
		if held[index].Load() != 1 {
			index = -1
			time.Sleep(time.Millisecond)
		}
	}
	fmt.Printf("{\"elapsedMs\":%d}\n", time.Since(start).Milliseconds())
}
