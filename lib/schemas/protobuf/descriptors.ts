import descriptor from "protobufjs/ext/descriptor.js";

export const { FileDescriptorProto } = descriptor;

export type Options = Record<string, unknown>;

interface Named {
  name: string;
  options?: Options;
}

interface Range {
  start: number;
  end: number;
}

interface Reserving {
  reservedRange?: Range[];
  reservedName?: string[];
}

/** descriptor.proto's messages as plain objects, with enums by name. */
export interface FieldDescriptor extends Named {
  number: number;
  label: string;
  type: string;
  typeName?: string;
  extendee?: string;
  jsonName?: string;
  defaultValue?: string;
  oneofIndex?: number;
  proto3Optional?: boolean;
}

export interface EnumDescriptor extends Named, Reserving {
  value?: (Named & { number: number })[];
}

export interface MessageDescriptor extends Named, Reserving {
  field?: FieldDescriptor[];
  extension?: FieldDescriptor[];
  extensionRange?: Range[];
  nestedType?: MessageDescriptor[];
  enumType?: EnumDescriptor[];
  oneofDecl?: Named[];
}

export interface ServiceDescriptor extends Named {
  method?: (Named & {
    inputType: string;
    outputType: string;
    clientStreaming?: boolean;
    serverStreaming?: boolean;
  })[];
}

export interface FileDescriptor extends Named {
  syntax?: string;
  edition?: string;
  package?: string;
  dependency?: string[];
  publicDependency?: number[];
  messageType?: MessageDescriptor[];
  enumType?: EnumDescriptor[];
  extension?: FieldDescriptor[];
  service?: ServiceDescriptor[];
}

export const readDescriptor = (bytes: Uint8Array) =>
  FileDescriptorProto.toObject(FileDescriptorProto.decode(bytes), { enums: String }) as FileDescriptor;

export const writeDescriptor = (file: FileDescriptor) =>
  Buffer.from(FileDescriptorProto.encode(FileDescriptorProto.fromObject(file)).finish());

/** The name that protoc gives a field in JSON. */
export const jsonNameOf = (name: string) => name.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase());
