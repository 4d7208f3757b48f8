// Loaded with --require, it makes a process a machine whose clock is three minutes behind.
const trueNow = Date.now;
Date.now = () => trueNow() - 3 * 60 * 1000;
