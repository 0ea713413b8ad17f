;; What lb adds to QuickJS's wasm. Imports are the stock build's functions, by the names that build.mjs gives them.
;; An export with one of those names takes every call to that function, and hands on those that it cannot answer.
(import "quickjs" "memory" (memory 0))
(import "quickjs" "JS_FreeValueRT" (func $JS_FreeValueRT (param i32 i64)))
(import "quickjs" "js_poll_interrupts" (func $js_poll_interrupts (param i32) (result i32)))
(import "quickjs" "memcmp" (func $memcmp (param i32 i32 i32) (result i32)))
(import "quickjs" "fmod" (func $fmod (param f64 f64) (result f64)))
(import "quickjs" "malloc" (func $malloc (param i32) (result i32)))
(import "quickjs" "qts_host_call_function" (func $call_host (param i32 i32 i32 i32 i32) (result i32)))

;; The promise rejection tracker. It calls the host's function 0 with the promise, the reason and a boolean, in a block
;; that the host frees.
(func (export "rejected") (param $context i32) (param $promise i64) (param $reason i64) (param $handled i32) (param i32)
  (local $values i32)
  (if (i32.eqz (local.tee $values (call $malloc (i32.const 24)))) (then (unreachable)))
  (i64.store (local.get $values) (local.get $promise))
  (i64.store offset=8 (local.get $values) (local.get $reason))
  (i32.store offset=16 (local.get $values) (local.get $handled))
  (i32.store offset=20 (local.get $values) (i32.const 1))
  (drop (call $call_host (local.get $context) (i32.const 0) (i32.const 3) (local.get $values) (i32.const 0))))

;; Lets the collector count bytes, not just allocations. It reads the size of a block from its dlmalloc header.
(func (export "usableSize") (param $block i32) (result i32)
  (if (i32.eqz (local.get $block)) (then (return (i32.const 0))))
  (i32.sub (i32.and (i32.load (i32.sub (local.get $block) (i32.const 4))) (i32.const -8)) (i32.const 4)))

;; A value with a tag from -9 up is counted, and starts with its count.
(func (export "JS_FreeValueRT") (param $runtime i32) (param $value i64) (local $count i32)
  (if (i64.ge_u (local.get $value) (i64.const 0xfffffff700000000)) (then
    (if (i32.gt_s (local.tee $count (i32.load (i32.wrap_i64 (local.get $value)))) (i32.const 1))
      (then (i32.store (i32.wrap_i64 (local.get $value)) (i32.sub (local.get $count) (i32.const 1))))
      (else (call $JS_FreeValueRT (local.get $runtime) (local.get $value)))))))

(func (export "JS_FreeValue") (param $context i32) (param $value i64) (local $count i32)
  (if (i64.ge_u (local.get $value) (i64.const 0xfffffff700000000)) (then
    (if (i32.gt_s (local.tee $count (i32.load (i32.wrap_i64 (local.get $value)))) (i32.const 1))
      (then (i32.store (i32.wrap_i64 (local.get $value)) (i32.sub (local.get $count) (i32.const 1))))
      (else (call $JS_FreeValueRT (i32.load offset=16 (local.get $context)) (local.get $value)))))))

(func (export "js_poll_interrupts") (param $context i32) (result i32) (local $left i32)
  (if (i32.le_s (local.tee $left (i32.load offset=288 (local.get $context))) (i32.const 1))
    (then (return (call $js_poll_interrupts (local.get $context)))))
  (i32.store offset=288 (local.get $context) (i32.sub (local.get $left) (i32.const 1)))
  (i32.const 0))

;; Skips equal words. The library goes byte by byte.
(func (export "memcmp") (param $a i32) (param $b i32) (param $length i32) (result i32)
  (local $differing i64) (local $at i32)
  (loop $word
    (if (i32.ge_u (local.get $length) (i32.const 8)) (then
      (local.set $differing (i64.xor (i64.load align=1 (local.get $a)) (i64.load align=1 (local.get $b))))
      (if (i64.ne (local.get $differing) (i64.const 0)) (then
        (local.set $at (i32.shr_u (i32.wrap_i64 (i64.ctz (local.get $differing))) (i32.const 3)))
        (return (i32.sub
          (i32.load8_u (i32.add (local.get $a) (local.get $at)))
          (i32.load8_u (i32.add (local.get $b) (local.get $at)))))))
      (local.set $a (i32.add (local.get $a) (i32.const 8)))
      (local.set $b (i32.add (local.get $b) (i32.const 8)))
      (local.set $length (i32.sub (local.get $length) (i32.const 8)))
      (br $word))))
  (call $memcmp (local.get $a) (local.get $b) (local.get $length)))

;; Positive whole numbers divide as integers. The library goes bit by bit.
(func (export "fmod") (param $x f64) (param $y f64) (result f64) (local $dividend i64) (local $divisor i64)
  (local.set $dividend (i64.trunc_sat_f64_s (local.get $x)))
  (local.set $divisor (i64.trunc_sat_f64_s (local.get $y)))
  (block $other
    (br_if $other (i64.ge_u (i64.sub (local.get $dividend) (i64.const 1)) (i64.const 0x4000000000000000)))
    (br_if $other (i64.ge_u (i64.sub (local.get $divisor) (i64.const 1)) (i64.const 0x4000000000000000)))
    (br_if $other (f64.ne (f64.convert_i64_s (local.get $dividend)) (local.get $x)))
    (br_if $other (f64.ne (f64.convert_i64_s (local.get $divisor)) (local.get $y)))
    (return (f64.convert_i64_s (i64.rem_u (local.get $dividend) (local.get $divisor)))))
  (call $fmod (local.get $x) (local.get $y)))
