"""The test client of ../job.ts, on confluent-kafka."""

import json
import sys
from os import environ as env

from confluent_kafka import Consumer, KafkaException, Producer

CONFIG = json.loads(env["LIBRDKAFKA_CONFIG"])


def raise_on(error, _message=None):
    if error:
        raise KafkaException(error)


def read():
    consumer = Consumer(
        {**CONFIG, "group.id": env["GROUP"], "auto.offset.reset": "earliest", "enable.auto.commit": False}
    )
    consumer.subscribe([env["TOPIC"]])
    messages = []
    while len(messages) < int(env["COUNT"]):
        if (message := consumer.poll(1)) is not None:
            raise_on(message.error())
            messages.append(message)
    return consumer, messages


def produce():
    producer = Producer({**CONFIG, "compression.type": env["COMPRESSION"], "enable.idempotence": True})
    for line in sys.stdin.read().splitlines():
        key, value = line.split(":", 1)
        producer.produce(env["TOPIC"], value, key, on_delivery=raise_on)
    producer.flush()


def consume():
    consumer, messages = read()
    for message in messages:
        print(f"{message.key().decode()}:{message.value().decode()}")
    consumer.commit(asynchronous=False)
    consumer.close()


def copy():
    consumer, messages = read()
    producer = Producer({**CONFIG, "transactional.id": env["GROUP"]})
    producer.init_transactions()
    for end in (producer.abort_transaction, producer.commit_transaction):
        producer.begin_transaction()
        for message in messages:
            producer.produce(env["TARGET"], message.value(), message.key(), on_delivery=raise_on)
        producer.flush()
        positions = consumer.position(consumer.assignment())
        producer.send_offsets_to_transaction(positions, consumer.consumer_group_metadata())
        end()
    consumer.close()


{"produce": produce, "consume": consume, "copy": copy}[env["ACTION"]]()
