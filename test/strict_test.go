package test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quince"
	"quince/target"
)

func TestStrictNative(t *testing.T) {
	strict := quince.Options{StrictNative: true, Target: "linux-arm64"}
	for source, what := range map[string]string{
		`with (o) x;`:                                   "a with statement",
		`new Proxy(o, {});`:                             "Proxy",
		`new globalThis.Proxy(o, {});`:                  "Proxy",
		`eval(process.argv[2]);`:                        "code made at run time",
		`new Function(process.argv[2]);`:                "code made at run time",
		`Array.prototype.last = 1;`:                     "a change to a built-in",
		`Math[process.argv[2]] = 1;`:                    "a change to a built-in",
		`delete Math.abs;`:                              "a change to a built-in",
		`parseInt = 1;`:                                 "a change to a built-in",
		`Object.defineProperty(Math, "abs", o);`:        "a change to a built-in",
		`Object.setPrototypeOf(o, null);`:               "a change of an object's prototype",
		`o.__proto__ = null;`:                           "a change of an object's prototype",
		`function unused() { with (o) new Proxy(o); }`:  "",
		`Object.create(o).y = Function("return this");`: "",
	} {
		_, err := compiler.Build(saved(t, "main.cjs", "const o = { x: 1 };\n"+source), strict)
		if what == "" {
			assert.NoError(t, err, source)
		} else if assert.Error(t, err, source) {
			assert.Regexp(t, `main.cjs:2:\d+: .*--strict-native rejects `+what, err.Error(), source)
		}
	}
	for _, entry := range kernels(t) {
		_, err := compiler.Build(entry, strict)
		assert.NoError(t, err)
	}
	hidden := runFor(t, saved(t, "main.js", `[][process.argv[2]].push = null; console.log("changed");`), quince.Options{StrictNative: true}, target.Host(), "__proto__")
	assert.Empty(t, hidden.Stdout)
	assert.Contains(t, hidden.Stderr, "--strict-native")
}
