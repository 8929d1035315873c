import { decodeVersioned } from "@/lib/wire/codec";
import {
  ConsumerGroupMetadataKey,
  GroupMetadataKey,
  GroupMetadataValue,
  OffsetCommitKey,
} from "@/lib/wire/coordinator-records";
import { OFFSETS_TOPIC } from "@/lib/wire/enums";
import { ErrorCode } from "@/lib/wire/errors";
import type { Cluster } from "../cluster";
import type { Configs } from "../config/configs";
import type { Metadata } from "../controller/metadata";
import { CoordinatorLog } from "../log/coordinator-log";
import type { LogStore } from "../log/log-store";
import type { RecordOrigin, StateRecord } from "../log/state-log";
import { Refusal } from "../refusal";
import type { Clock } from "../system/clock";
import { ClassicGroup } from "./classic-group";
import { ClassicGuests } from "./classic-guests";
import { ConsumerGroup } from "./consumer-group";
import type { GroupHost } from "./group";
import { downgradeRecords, upgradeRecords } from "./migration";
import { alignOffsetsWithLogs } from "./offset-upkeep";
import { OffsetStore, removalRecord } from "./offsets";

export type AnyGroup = ClassicGroup | ConsumerGroup;

/** Every group and its offsets, as the sum of `__consumer_offsets`. */
export class GroupCoordinator implements GroupHost {
  readonly groups = new Map<string, AnyGroup>();
  readonly offsets = new OffsetStore();
  readonly log: CoordinatorLog;

  readonly clock: Clock;
  readonly metadata: Metadata;

  constructor(
    cluster: Cluster,
    readonly configs: Configs,
    logs: LogStore,
  ) {
    this.clock = cluster.shared.host.clock;
    this.metadata = cluster.shared.metadata;
    const among = (owns: (id: string) => boolean) => [...this.groups.values()].filter(({ id }) => owns(id));
    this.log = new CoordinatorLog(logs, OFFSETS_TOPIC, {
      machineFor: (owns) => ({
        apply: (record, origin) => this.apply(record, origin),
        applyMarker: (producerId, { committed }) => this.offsets.endTransaction(producerId, committed, owns),
      }),
      onLoaded: (owns) => {
        for (const group of among(owns)) group.resume();
        for (const { id } of among(owns)) alignOffsetsWithLogs(this, id, cluster);
      },
      unload: (owns) => {
        for (const group of among(owns)) {
          group.close();
          this.groups.delete(group.id);
          this.offsets.forget(group.id);
        }
      },
    });
  }

  onTopicsChanged(): void {
    for (const group of this.groups.values()) if (group.type === "consumer") group.onTopicsChanged();
  }

  /** Refuses a group that another broker is in charge of. */
  find(groupId: string): AnyGroup | undefined {
    this.log.logOf(groupId);
    return this.groups.get(groupId);
  }

  /** What serves a request of the classic protocol, whose sender claims to be a member. */
  classic(groupId: string): ClassicGroup | ClassicGuests {
    if (groupId === "") throw new Refusal(ErrorCode.InvalidGroupId);
    const group = this.find(groupId);
    if (!group) throw new Refusal(ErrorCode.UnknownMemberId);
    return group.type === "classic" ? group : new ClassicGuests(group);
  }

  forClassicJoin(groupId: string): ClassicGroup | ClassicGuests {
    const group = this.find(groupId);
    if (group?.type === "classic") return group;
    return group && !group.isEmpty ? new ClassicGuests(group) : this.replace(new ClassicGroup(groupId, this));
  }

  forConsumerJoin(groupId: string): ConsumerGroup {
    const group = this.find(groupId);
    if (group?.type === "consumer") return group;
    if (!group || group.isEmpty) return this.replace(new ConsumerGroup(groupId, this));
    return this.convert(groupId, upgradeRecords(group)) as ConsumerGroup;
  }

  downgrade(group: ConsumerGroup): void {
    this.convert(group.id, downgradeRecords(group));
  }

  delete(groupId: string): void {
    const group = this.find(groupId);
    if (!group) throw new Refusal(ErrorCode.GroupIdNotFound, `There is no group ${groupId}`);
    if (!group.isEmpty) throw new Refusal(ErrorCode.NonEmptyGroup, `The group ${groupId} still has members`);
    const removals = this.offsets.all(groupId).map(({ commit }) => removalRecord(groupId, commit));
    this.commit(groupId, [...removals, ...group.tombstones()]);
  }

  commit(groupId: string, records: StateRecord[], transaction?: RecordOrigin["transaction"]): void {
    if (records.length === 0) return;
    const baseOffset = this.log.append(groupId, records, transaction);
    records.forEach((record, index) => {
      this.apply(record, { offset: baseOffset + index, transaction });
    });
  }

  async store(groupId: string, record: StateRecord): Promise<void> {
    this.log.append(groupId, [record]);
    await this.log.durable(groupId);
  }

  /** A group without members takes on the protocol of whoever joins it, and keeps its offsets. */
  private replace<Kind extends AnyGroup>(group: Kind): Kind {
    this.commit(group.id, this.groups.get(group.id)?.tombstones() ?? []);
    this.groups.set(group.id, group);
    return group;
  }

  /** The records remove the old group and make the new one, just as they will when the log is read again. */
  private convert(groupId: string, records: StateRecord[]): AnyGroup {
    this.commit(groupId, records);
    const converted = this.groups.get(groupId) as AnyGroup;
    converted.resume();
    return converted;
  }

  private apply(record: StateRecord, origin: RecordOrigin): void {
    const type = record.key.readInt16BE();
    if (type === OffsetCommitKey.versions.max) {
      const groupId = this.offsets.apply(record, origin);
      // A group that only commits has no record of its own.
      if (record.value && !this.groups.has(groupId))
        this.groups.set(groupId, new ClassicGroup(groupId, this));
      return;
    }

    const groupId = decodeVersioned(GroupMetadataKey, record.key).group;
    const group = this.groups.get(groupId);
    const ownType = type === GroupMetadataKey.versions.max ? "classic" : "consumer";
    if (!record.value && (ownType === "classic" || type === ConsumerGroupMetadataKey.versions.max)) {
      if (group?.type === ownType) this.drop(group);
    } else if (record.value && ownType === "classic") {
      this.groups.set(
        groupId,
        ClassicGroup.load(groupId, this, decodeVersioned(GroupMetadataValue, record.value)),
      );
    } else if (group?.type === "consumer") {
      group.apply(type, record);
    } else if (record.value) {
      const created = new ConsumerGroup(groupId, this);
      this.groups.set(groupId, created);
      created.apply(type, record);
    }
  }

  private drop(group: AnyGroup): void {
    group.close();
    if (this.offsets.has(group.id)) this.groups.set(group.id, new ClassicGroup(group.id, this));
    else this.groups.delete(group.id);
  }
}
