package golower_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/golower"
	"quince/obj"
	"quince/ssa"
)

// lower translates the low runtime and one more file, whose own text starts on line 2.
func lower(t *testing.T, folder, source string) (*golower.Program, error) {
	files := lowRuntime(t)
	name := map[string]string{"gc": "gc", "runtime/p": "p"}[folder]
	files[folder+"/p.go"] = &fstest.MapFile{Data: []byte("package " + name +
		`; import ("quince/runtime/layout"; "quince/runtime/intrinsic")` + "\n" + source + "\nconst _ = layout.Null; func _() { intrinsic.Abs(0) }")}
	files["runtime/p/other_arm64.go"] = &fstest.MapFile{Data: []byte("package p; not for this target")}
	return golower.Lower(files, golower.Config{OS: "linux", Arch: "amd64"})
}

func TestDiagnostics(t *testing.T) {
	for source, want := range map[string]string{
		"func f() { x := }":                            "2:17: expected operand",
		"func f() int { return g }":                    "2:23: undefined: g",
		"func f() { go f() }":                          "2:12: a go statement is outside",
		"func f() { defer f() }":                       "2:12: defer is outside",
		"var m map[int]int":                            "2:5: the type map[int]int is outside",
		"func f(x any) {}":                             "2:6: the type any is outside",
		"func f() { _ = make(chan int) }":              "2:20: a channel is outside",
		"func f(s string) string { return s + s }":     "2:36: string concatenation is outside",
		"func f(s string) { for range s {} }":          "2:20: range over a string or a map is outside",
		"func f(r rune) string { return string(r) }":   "2:38: converting rune to string is outside",
		"func f() { panic(1) }":                        "2:17: a panic with anything but a string is outside",
		"func f() { println() }":                       "2:19: the built-in function println is outside",
		"func init() {}":                               "2:1: an init function is outside",
		"var x = f(); func f() int { return 1 }":       "2:9: a package-level variable must start as",
		"func f(s string) { intrinsic.Text(s) }":       "2:34: the argument of intrinsic.Text must be a constant",
		"func f(x int) func() { return func() {x++} }": "2:31: this closure may outlive",

		"var g func(); func keep(f func()) { g = f }; func f(x int) { keep(func() {x++}) }":                 "2:67: this closure may outlive",
		"type T struct { n int; c layout.Object }; func f(t *T) *layout.Object { return &t.c }":             "2:73: a pointer to a cell must point to its start",
		"type T struct { n [40]int; v layout.Value }; func f() *T { return new(T) }":                        "2:70: a struct in the heap may have references only in its first",
		"//quince:kind KindNone\ntype T struct{ layout.Header }":                                            "3:6: layout declares no kind KindNone",
		`func f() { intrinsic.FunctionAt[func(int)](intrinsic.Linked("p.g"))(1) }; func g(a, b float64) {}`: "2:68: the arguments do not fit p.g(a float64, b float64)",
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			_, err := lower(t, "runtime/p", source)
			assert.ErrorContains(t, err, "runtime/p/p.go:"+want)
		})
	}
}

func TestCollectorMustNotAllocate(t *testing.T) {
	_, err := lower(t, "gc", "func leak() *int { var x int; return &x }")
	assert.EqualError(t, err, "gc/p.go:2:24: the collector must not allocate, and this variable escapes to the heap")
	_, err = lower(t, "gc", "func grow(s []int) []int { return append(s, 1) }")
	assert.EqualError(t, err, "gc/p.go:2:6: the collector must not allocate, and gc.grow does through support.Grow")
}

func TestImports(t *testing.T) {
	for source, want := range map[string]string{`import _ "fmt"`: "no standard library", `import _ "quince/runtime/p"`: "makes a cycle"} {
		_, err := lower(t, "runtime/p", source)
		assert.ErrorContains(t, err, want)
	}
}

const sample = `import "quince/runtime/frames"
type cell struct { layout.Header; next *cell; value layout.Value }
type alias layout.Value
var (
	constants = [...]int{1, 2, 3, 4, 5}
	changing  = struct { n int; v alias; c *cell }{n: 1}
	zeros     [100]layout.Value
	//quince:noroots
	hidden [100]layout.Value
)
func Pure(x int) int       { return x * x }
func Reads(i int) int      { return constants[i] }
func Writes()              { changing.n++ }
func Allocates() *cell     { return new(cell) }
func Throws(b bool)        { if b { Always() } }
func Always()              { frames.Unwind() }
func Catches() bool        { return intrinsic.Try(Always) }
func Unknown(f func())     { f() }
func Linked() int          { return intrinsic.FunctionAt[func(int) int](intrinsic.Linked("p.Pure"))(2) }
func sum(xs ...int) int    { return xs[0] }
func fill(b []byte) []byte { b[0] = 1; return b }
func InFrame(x int) int    { var b [32]byte; return sum(x, int(fill(b[:])[0]), len(fill(make([]byte, 9)))) }
func Barrier(c *cell)      { c.next = c }
func NoBarrier(c *cell)    { c.value = layout.Null; c.next = nil; intrinsic.Init(&c.next, c); zeros[0] = c.value }
func Fresh(v layout.Value) *cell { return &cell{value: v} }
func Switch(x uint8) int   { switch x { case 1: return 5; case 2, 3: return 6; case 4: return 8 }; return 0 }
`

func TestTranslation(t *testing.T) {
	program, err := lower(t, "runtime/p", sample)
	require.NoError(t, err)
	find := func(name string) *golower.Func {
		return program.Funcs[slices.IndexFunc(program.Funcs, func(f *golower.Func) bool { return f.Name == "p."+name })]
	}
	for name, want := range map[string]ssa.Traits{
		"Pure": 0, "Writes": 0, "Linked": 0, "InFrame": 0, "Allocates": ssa.Allocates, "Throws": ssa.Throws, "Always": ssa.Throws | ssa.NoReturn,
		"Catches": ssa.Allocates | ssa.CallsUnknown, "Unknown": ssa.AnyEffects.Traits,
	} {
		assert.Equal(t, want, find(name).Callee.Effects.Traits&^(ssa.Pinned|ssa.Required), name)
	}
	assert.Equal(t, ssa.Effects{}, find("Pure").Callee.Effects)
	assert.Equal(t, ssa.Effects{Reads: ssa.HeapAll &^ ssa.HeapBuffer}, find("Reads").Callee.Effects)
	assert.Equal(t, ssa.HeapAll&^ssa.HeapBuffer, find("Writes").Callee.Effects.Writes)

	assert.Contains(t, find("Barrier").String(), "gc.Barrier")
	assert.NotContains(t, find("NoBarrier").String(), "gc.Barrier")
	assert.NotContains(t, find("Fresh").String(), "gc.Barrier")
	assert.Contains(t, find("Switch").String(), "switch")

	for name, want := range map[string]obj.Symbol{
		"constants": {Section: obj.ReadOnly},
		"changing":  {Section: obj.Data, Roots: []obj.Root{{Offset: 8, Words: 1, Boxed: true}, {Offset: 16, Words: 1}}},
		"zeros":     {Section: obj.Zero, Roots: []obj.Root{{Words: 100, Boxed: true}}},
		"hidden":    {Section: obj.Zero},
	} {
		got := program.Data[slices.IndexFunc(program.Data, func(s *obj.Symbol) bool { return s.Name == "p."+name })]
		assert.Equal(t, want, obj.Symbol{Section: got.Section, Roots: got.Roots}, name)
	}
}
