/** `updateConfigs` as `update-configs`: how the CLI spells subjects, verbs and fields. */
export const kebabCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
