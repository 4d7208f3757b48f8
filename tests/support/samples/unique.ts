let count = 0;

/** Harmless text that no other call in this test file returns. */
export const uniqueText = () => Buffer.from(`A harmless note, number ${++count}.\n`);
