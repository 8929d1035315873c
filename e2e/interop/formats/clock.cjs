// Preloaded into every thread of the server, so that nothing in a fixture expires as the years go by.
const realNow = Date.now;
const shiftMs = Number(process.env.CLOCK_SHIFT_MS);
Date.now = () => realNow() + shiftMs;
