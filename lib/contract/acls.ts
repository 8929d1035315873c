export const acls = {};
