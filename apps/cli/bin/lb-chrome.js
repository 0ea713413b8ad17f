#!/usr/bin/env node
// Under this name lb reads its arguments as Chrome does, even a lone --version.
globalThis.lbIsChrome = true;
require('./lb.js');
