const path = require('node:path');
const CopyPlugin = require('copy-webpack-plugin');
const HtmlWebpackPlugin = require('html-webpack-plugin');
const MiniCssExtractPlugin = require('mini-css-extract-plugin');
const { IgnorePlugin } = require('webpack');
const firstScreenBudget = require('./scripts/firstScreenBudget');

const SERVER_URL = process.env.ASSAY_PUBLIC_URL ?? `http://127.0.0.1:${process.env.ASSAY_PORT ?? 8080}`;

module.exports = (env, { mode = 'production' }) => {
  const isProduction = mode === 'production';
  const asset = (extension) => `assets/[name]${isProduction ? '.[contenthash:8]' : ''}.${extension}`;
  // The development server takes config.json from the running server.
  const notCopied = ['**/index.html', ...(env.WEBPACK_SERVE ? ['**/config.json'] : [])];
  const cssModules = {
    auto: true,
    namedExport: false,
    exportLocalsConvention: 'as-is',
    localIdentName: isProduction ? '[hash:base64:6]' : '[name]__[local]',
  };

  return {
    mode,
    context: __dirname,
    entry: './src/web/app/index.tsx',
    output: { path: path.join(__dirname, 'dist/web'), filename: asset('js'), clean: true },
    cache: {
      type: 'filesystem',
      cacheDirectory: path.join(__dirname, '.cache/webpack'),
      buildDependencies: { config: [__filename, path.join(__dirname, 'babel.config.js')] },
    },
    devtool: isProduction ? false : 'cheap-module-source-map',
    resolve: { extensions: ['.tsx', '.ts', '.js'] },
    module: {
      rules: [
        { test: /\.tsx?$/, loader: 'babel-loader' },
        {
          test: /\.s?css$/,
          use: [
            MiniCssExtractPlugin.loader,
            { loader: 'css-loader', options: { modules: cssModules } },
            'sass-loader',
          ],
        },
      ],
    },
    plugins: [
      new HtmlWebpackPlugin({ template: 'public/index.html', minify: false }),
      new CopyPlugin({ patterns: [{ from: 'public', globOptions: { ignore: notCopied } }] }),
      new MiniCssExtractPlugin({ filename: asset('css'), ignoreOrder: true }),
      new IgnorePlugin({ resourceRegExp: /^\.\/locale$/, contextRegExp: /moment$/ }),
      isProduction && firstScreenBudget({ chunkGroups: ['main', 'search'], maxBytes: 200_000 }),
    ],
    optimization: {
      // Web servers rewrite the page's <base> tag as text, so it must stay as it is written.
      minimizeOptions: { html: false },
      // One small style sheet, so that the order of its rules does not depend on which page came first.
      splitChunks: {
        cacheGroups: { styles: { name: 'styles', type: 'css/mini-extract', chunks: 'all', enforce: true } },
      },
    },
    // The size that matters is the first screen's, which has its own budget.
    performance: false,
    stats: { preset: 'errors-warnings', logging: 'info', loggingTrace: false },
    devServer: {
      host: '127.0.0.1',
      port: 3000,
      historyApiFallback: true,
      static: false,
      proxy: [{ context: ['/api', '/config.json', '/metrics'], target: SERVER_URL }],
    },
  };
};
