export const sql = {};
