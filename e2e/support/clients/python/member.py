"""What java/Member.java does, on confluent-kafka."""

import json
import sys
from os import environ as env
from select import select

from confluent_kafka import Consumer, KafkaException


def reporter(event):
    def report(_consumer, partitions):
        for partition in partitions:
            print(f"{event} {partition.topic}-{partition.partition}", flush=True)

    return report


consumer = Consumer(json.loads(env["LIBRDKAFKA_CONFIG"]))
consumer.subscribe([f"^{sys.argv[1]}"], on_assign=reporter("assigned"), on_revoke=reporter("revoked"))
while not select([sys.stdin], [], [], 0)[0]:
    if (message := consumer.poll(0.1)) is not None:
        if message.error():
            raise KafkaException(message.error())
        print(f"read {message.value().decode()}", flush=True)
consumer.close()
