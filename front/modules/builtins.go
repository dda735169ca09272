package modules

import (
	"slices"
	"strings"
)

// These are Node 26's built-in modules. The first kind can be named without "node:", and then hides
// any package of that name.
var (
	bareBuiltins = strings.Fields(`
		_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _tls_common
		_tls_wrap assert assert/strict async_hooks buffer child_process cluster console constants crypto
		dgram diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector
		inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring
		readline readline/promises repl stream stream/consumers stream/promises stream/web string_decoder
		sys timers timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib
	`)
	prefixedBuiltins = strings.Fields(`ffi sea sqlite test test/reporters`)
)

func isNodeBuiltin(specifier string) bool {
	return strings.HasPrefix(specifier, "node:") || slices.Contains(bareBuiltins, specifier)
}

func missingBuiltin(name string) *Failure {
	if slices.Contains(bareBuiltins, name) || slices.Contains(prefixedBuiltins, name) {
		return &Failure{"Error", codeUnsupported, "The built-in module 'node:" + name + "' is not supported"}
	}
	return &Failure{"Error", "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: node:" + name}
}
