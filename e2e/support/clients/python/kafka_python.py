"""The test client of ../job.ts, on kafka-python."""

import sys
from itertools import islice
from os import environ as env

from kafka import KafkaConsumer, KafkaProducer, OffsetAndMetadata

CONFIG = {
    "bootstrap_servers": env["BOOTSTRAP"],
    "security_protocol": env["PROTOCOL"],
    "ssl_cafile": env.get("CA_FILE"),
    "ssl_certfile": env.get("IDENTITY_FILE"),
    "sasl_mechanism": env.get("MECHANISM"),
    "sasl_plain_username": env.get("SASL_USER"),
    "sasl_plain_password": env.get("SASL_PASSWORD"),
}


def read():
    consumer = KafkaConsumer(
        env["TOPIC"],
        group_id=env["GROUP"],
        auto_offset_reset="earliest",
        enable_auto_commit=False,
        isolation_level="read_committed",
        **CONFIG,
    )
    return consumer, list(islice(consumer, int(env["COUNT"])))


def send(producer, topic, entries):
    for sent in [producer.send(topic, value, key) for key, value in entries]:
        sent.get()


def produce():
    compression = None if env["COMPRESSION"] == "none" else env["COMPRESSION"]
    producer = KafkaProducer(compression_type=compression, **CONFIG)
    send(producer, env["TOPIC"], [line.split(b":", 1) for line in sys.stdin.buffer.read().splitlines()])
    producer.close()


def consume():
    consumer, records = read()
    for record in records:
        print(f"{record.key.decode()}:{record.value.decode()}")
    consumer.commit()
    consumer.close()


def copy():
    consumer, records = read()
    positions = {
        partition: OffsetAndMetadata(consumer.position(partition), "", -1) for partition in consumer.assignment()
    }
    producer = KafkaProducer(transactional_id=env["GROUP"], **CONFIG)
    producer.init_transactions()
    for end in (producer.abort_transaction, producer.commit_transaction):
        producer.begin_transaction()
        send(producer, env["TARGET"], [(record.key, record.value) for record in records])
        producer.send_offsets_to_transaction(positions, consumer.group_metadata())
        end()
    producer.close()
    consumer.close()


{"produce": produce, "consume": consume, "copy": copy}[env["ACTION"]]()
