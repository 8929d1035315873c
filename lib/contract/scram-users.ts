export const scramUsers = {};
