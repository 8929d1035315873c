"""serializers.py write|read BOOTSTRAP REGISTRY PREFIX: Confluent's serializers, on PREFIX-avro, -protobuf and -json."""

import json
import sys
from datetime import datetime, timezone
from decimal import Decimal

from confluent_kafka import Consumer, Producer, TopicPartition
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory, text_format, timestamp_pb2

verb, bootstrap, url, prefix = sys.argv[1:]
registry = SchemaRegistryClient({"url": url})
BIG = 9007199254740993

pool = descriptor_pool.Default()
for text in [
    """name: "shop/money.proto" package: "shop" syntax: "proto3"
    message_type { name: "Money" field { name: "cents" number: 1 type: TYPE_SINT64 label: LABEL_OPTIONAL } }""",
    """name: "shop/order.proto" package: "shop" syntax: "proto3"
    dependency: ["shop/money.proto", "google/protobuf/timestamp.proto"]
    message_type { name: "Unused" }
    message_type {
      name: "Order"
      field { name: "order_id" number: 1 type: TYPE_UINT64 label: LABEL_OPTIONAL }
      field { name: "prices" number: 2 type: TYPE_MESSAGE type_name: ".shop.Order.PricesEntry" label: LABEL_REPEATED }
      field { name: "at" number: 3 type: TYPE_MESSAGE type_name: ".google.protobuf.Timestamp" label: LABEL_OPTIONAL }
      field { name: "note" number: 4 type: TYPE_STRING label: LABEL_OPTIONAL oneof_index: 0 proto3_optional: true }
      oneof_decl { name: "_note" }
      nested_type {
        name: "PricesEntry" options { map_entry: true }
        field { name: "key" number: 1 type: TYPE_STRING label: LABEL_OPTIONAL }
        field { name: "value" number: 2 type: TYPE_MESSAGE type_name: ".shop.Money" label: LABEL_OPTIONAL }
      }
    }""",
]:
    pool.AddSerializedFile(text_format.Parse(text, descriptor_pb2.FileDescriptorProto()).SerializeToString())
Order = message_factory.GetMessageClass(pool.FindMessageTypeByName("shop.Order"))


def referring(kind, schema, name, other):
    subject = f"{prefix}-{kind}-money"
    registry.register_schema(subject, Schema(json.dumps(other), kind))
    return Schema(json.dumps(schema), kind, [SchemaReference(name, subject, 1)])


def avro():
    amount = {"type": "bytes", "logicalType": "decimal", "precision": 20, "scale": 2}
    money = {"type": "record", "name": "Money", "namespace": "shop", "fields": [{"name": "amount", "type": amount}]}
    fields = {
        "id": "long",
        "price": "shop.Money",
        "at": {"type": "long", "logicalType": "timestamp-micros"},
        "note": ["null", "string"],
    }
    order = {"type": "record", "name": "shop.Order", "fields": [{"name": n, "type": t} for n, t in fields.items()]}
    at = datetime(2024, 5, 6, 7, 8, 9, 123456, timezone.utc)
    value = {"id": BIG, "price": {"amount": Decimal("-12.50")}, "at": at, "note": "订单"}
    return AvroSerializer(registry, referring("AVRO", order, "shop.Money", money)), value


def protobuf():
    at = timestamp_pb2.Timestamp(seconds=1714979289)
    return ProtobufSerializer(Order, registry), Order(order_id=2**64 - 1, prices={"tea": {"cents": -BIG}}, at=at, note="")


def json_schema():
    order = {"title": "Order", "type": "object", "properties": {"id": {"$ref": "id.json"}}}
    return JSONSerializer(referring("JSON", order, "id.json", {"type": "integer"}), registry), {"id": BIG}


def write():
    producer = Producer({"bootstrap.servers": bootstrap})
    for kind, make in {"avro": avro, "protobuf": protobuf, "json": json_schema}.items():
        serializer, value = make()
        topic = f"{prefix}-{kind}"
        producer.produce(topic, serializer(value, SerializationContext(topic, MessageField.VALUE)), partition=0)
    sys.exit(producer.flush(60))


def read():
    """Prints the second message of each topic."""
    consumer = Consumer({"bootstrap.servers": bootstrap, "group.id": "unused", "enable.auto.commit": False})
    deserializers = {
        "avro": AvroDeserializer(registry),
        "protobuf": ProtobufDeserializer(Order, schema_registry_client=registry),
        "json": JSONDeserializer(None, schema_registry_client=registry),
    }
    for kind, deserializer in deserializers.items():
        topic = f"{prefix}-{kind}"
        consumer.assign([TopicPartition(topic, 0, 1)])
        value = deserializer(consumer.poll(60).value(), SerializationContext(topic, MessageField.VALUE))
        print(json.dumps(json_format.MessageToDict(value) if kind == "protobuf" else value, default=str))


{"write": write, "read": read}[verb]()
