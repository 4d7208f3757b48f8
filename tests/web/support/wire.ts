export const [A, B, C] = ['a', 'b', 'c'].map((digit) => digit.repeat(40));

export const row = (hash: string, fields = {}) => ({
  hash,
  filename: `${hash[0]}.exe`,
  malware_status: 'clean',
  is_downloadable: true,
  ...fields,
});

export const listOf = (results: object[], count = results.length) => ({ results, count });

export const NO_CONNECTION =
  'Something went wrong. Please check your internet connection or contact our support.';
