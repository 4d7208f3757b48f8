const BROWSERS = { chrome: '111', edge: '111', firefox: '115', safari: '16.4' };

module.exports = (api) => ({
  targets: api.env('test') ? { node: 'current' } : BROWSERS,
  presets: [
    '@babel/preset-env',
    ['@babel/preset-react', { runtime: 'automatic' }],
    ['@babel/preset-typescript', { allowDeclareFields: true }],
  ],
});
