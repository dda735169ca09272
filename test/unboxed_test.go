package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/census"
	"quince/target"
	"quince/test/tools"
)

// These tests read the code that is made for the benchmarks whose values must stay unboxed.

var conversion = regexp.MustCompile(`\b(scvtf|ucvtf|fcvtz[su]|fjcvtzs|v?cvtt?s[id]2s[id]\w*|itof|ftoi|ftojs)\b`)

func listing(t *testing.T, entry, function string, emit quince.Emit, system target.Target) string {
	result, err := compiler.Build(entry, quince.Options{Target: system.String(), Emit: emit, Func: function, Verify: true})
	require.NoError(t, err)
	return string(result.Output)
}

// encipherSource extracts bcryptjs's block function into a program, which ends with a loop over it.
func encipherSource(t *testing.T) string {
	generator, err := os.ReadFile("../bench/packages/encipher.gen.mjs")
	require.NoError(t, err)
	command := exec.Command(tools.Node(t), "--input-type=module")
	command.Dir, command.Stdin = filepath.Dir(filepath.Dir(tools.Package(t, "bcryptjs"))), strings.NewReader(string(generator))
	got := tools.Run(t, command)
	require.Zero(t, got.Code, got.Stderr)
	return got.Stdout
}

func TestEncipherIsIntegerCode(t *testing.T) {
	entry := saved(t, "encipher.mjs", encipherSource(t))
	eachTarget(t, func(t *testing.T, system target.Target) {
		code := listing(t, entry, "_encipher", quince.Assembly, system)
		found := census.Of(system.Arch, code)
		assert.Zero(t, found.Conversions+found.Calls+found.BoundsChecks, "%+v", found)
		assert.NotContains(t, code, ".L", "with no branch, the listing is what one call executes")
		if system.Arch == "arm64" {
			assert.LessOrEqual(t, found.Instructions, 260)
		}
		assert.Equal(t, read(t, "../bench/packages/encipher.out"), runFor(t, entry, quince.Options{}, system).Stdout)
	})
}

func TestEncipherOnOddInputs(t *testing.T) {
	entry := saved(t, "odd.mjs", encipherSource(t)+`
const show = (f) => { try { console.log(String(f())); } catch (e) { console.log(e.name, e.message); } };
show(() => _encipher([7], 0, P, S));
show(() => _encipher([1, 2], 1, P, S));
show(() => _encipher([1, 2], 0, P.subarray(0, 5), S));
show(() => _encipher([1, 2], 0, P, new Int32Array(300).fill(-7)));
show(() => _encipher([1, 2], 0, P_ORIG, S_ORIG.slice(0, 700)));
show(() => _encipher([1.5, -2.75], 0, P, S));
show(() => _encipher([1, 2, 3], 0.5, P, S));
show(() => _encipher([1, 2], 0, P, Array.from(S, (x) => x + 0.5)));
show(() => _encipher(["12", "x"], 0, P, S));
show(() => _encipher([1, 2], "0", P, S));
show(() => _encipher([1, 2], 0, P, Array.from(S, String)));
show(() => _encipher("12", 0, P, S));
show(() => _encipher([undefined, 2], 0, P, S));
show(() => _encipher([1, 2], undefined, P, S));
show(() => _encipher(undefined, 0, P, S));
show(() => _encipher([1, 2], 0, P, undefined));
`)
	want := tools.Run(t, exec.Command(tools.Node(t), entry, "0.001"))
	require.Equal(t, 17, strings.Count(want.Stdout, "\n"), want.Stderr)
	eachTarget(t, func(t *testing.T, system target.Target) {
		assert.Equal(t, want.Stdout, runFor(t, entry, quince.Options{}, system, "0.001").Stdout)
	})
}

func TestMixerStateStaysInIntegers(t *testing.T) {
	const entry = "../bench/kernels/mixer.ts"
	eachTarget(t, func(t *testing.T, system target.Target) {
		// The only doubles are the bound on the rounds, which becomes an integer before the first phi.
		before, loops, found := strings.Cut(listing(t, entry, "mixTyped", quince.SSA, system), "= phi")
		require.True(t, found)
		assert.Regexp(t, conversion, before)
		assert.NotRegexp(t, `f64|boxed|call`, loops)
		assert.Regexp(t, `i32 = load32`, before+loops)
		assert.Regexp(t, `i32 = mul`, loops)

		for _, function := range []string{"mixTyped", "mixPlain"} {
			_, loops, found = strings.Cut(listing(t, entry, function, quince.Assembly, system), "\n.L")
			require.True(t, found)
			assert.NotRegexp(t, conversion, loops, function)
		}
	})
	// Left as a loop, the inner index is an i32 phi.
	result, err := compiler.Build(entry, quince.Options{Emit: quince.SSA, Func: "mixTyped", Disable: []string{"unroll"}})
	require.NoError(t, err)
	assert.Regexp(t, `i32 = phi`, string(result.Output))
	assert.NotRegexp(t, `(f64|boxed) = phi`, string(result.Output))
}

func TestAnIndexIsComparedOnce(t *testing.T) {
	entry := saved(t, "main.js", `function walk(a, i) { return i > 99 ? walk(a, -i) : a[i] | 0; }
const a = [1, 2, 3];
for (let n = 0; n < 2; n++) a.push(walk(a, process.argv.length - 9 | 0), walk(a, n - 1));
console.log(a.length);`)
	eachTarget(t, func(t *testing.T, system target.Target) {
		count := func(disable ...string) census.Census {
			result, err := compiler.Build(entry, quince.Options{Target: system.String(), Emit: quince.Assembly, Func: "walk", Disable: append(disable, "inline")})
			require.NoError(t, err)
			return census.Of(system.Arch, string(result.Output))
		}
		on, off := count(), count("compare")
		assert.Positive(t, on.BoundsChecks)
		assert.Equal(t, on.SignTests+1, off.SignTests)
	})
}

func TestElementWiseLoopsUseVectors(t *testing.T) {
	eachTarget(t, func(t *testing.T, system target.Target) {
		for _, function := range []string{"norm", "scale", "mix", "mask", "square", "slide"} {
			assert.Regexp(t, `%ymm|str q`, listing(t, "cases/optimizer/vectors.js", function, quince.Assembly, system), function)
		}
	})
}

func TestSwitchesUseJumpTables(t *testing.T) {
	eachTarget(t, func(t *testing.T, system target.Target) {
		for _, function := range []string{"any", "ofText"} {
			assert.Regexp(t, `jmp \*%|br x`, listing(t, "cases/optimizer/switches.js", function, quince.Assembly, system), function)
		}
	})
}

func TestForeseenChecksLeaveTheLoop(t *testing.T) {
	entry := saved(t, "main.js", `function sum(a, n) { let s = 0; for (let i = 0; i < n; i++) s = (s + a[i] + a[i + 1]) | 0; return s; }
console.log(sum(new Int32Array(process.argv.length * 100000), (process.argv.length * 99999) | 0));`)
	assert.Less(t, executed(t, entry, quince.Options{}), 0.75*executed(t, entry, quince.Options{Disable: []string{"versions"}}))
}
