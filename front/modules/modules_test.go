package modules

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/syntax"
	"quince/test/tools"
)

type files map[string]string

var builtins = map[string][]string{"fs": {"readFileSync"}}

// write saves the files, and returns the path of the one that is named main.
func (f files) write(t *testing.T) (root, entry string) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	root = filepath.Join(root, "my prój")
	tools.WriteTree(t, root, f)
	for name := range f {
		if strings.HasPrefix(name, "main.") {
			entry = filepath.Join(root, name)
		}
	}
	return root, entry
}

func (f files) load(t *testing.T) (*Graph, string) {
	root, entry := f.write(t)
	g, err := Load(entry, Options{Builtins: builtins})
	require.NoError(t, err)
	return g, root
}

func paths(root string, modules []*Module) (names []string) {
	for _, m := range modules {
		names = append(names, strings.TrimPrefix(m.Path, root+"/"))
	}
	return names
}

func exportNames(m *Module) (names []string) {
	for _, e := range m.Exports() {
		names = append(names, e.Name)
	}
	return names
}

func TestFormats(t *testing.T) {
	const esm, cjs = "\ufeff" + `{"type": "module"}`, `{"type": "commonjs"}`
	for _, c := range []struct {
		files
		want Format
	}{
		{files{"main.js": "with (a) return"}, CommonJS},
		{files{"main.js": "f(); export {}"}, ESM},
		{files{"main.js": "await 1"}, ESM},
		{files{"main.js": "const require = 1"}, ESM},
		{files{"main.js": "", "package.json": esm}, ESM},
		{files{"main.cjs": "", "package.json": esm}, CommonJS},
		{files{"main.mts": "", "package.json": cjs}, ESM},
		{files{"main.ts": "export let a", "package.json": cjs}, ESM},
		{files{"main.ts": "export type A = 1; module.exports = '\xff'"}, CommonJS},
	} {
		g, _ := c.load(t)
		assert.Equal(t, c.want, g.Entry.Format, c.files)
	}
}

func TestResolution(t *testing.T) {
	g, root := files{
		"main.ts": `import "./a"; import "./b.js"; import "./dir"; import "@/c"; import "#d"; import "dual"; import "old"
			import "./e%20f.mjs"; import "./e f.mjs?again"; import "fs"; import "node:fs"; import "./data.json"
			import dual = require("dual"); dual`,
		"tsconfig.json": "{ // comment\n" + `"compilerOptions": {"paths": {"@/*": ["./src/*"]},},}`,
		"package.json":  `{"imports": {"#d": {"node": "./d.js", "default": "./no.js"}}}`,
		"a.ts":          "", "a.js": "", "b.ts": "", "dir/index.ts": "", "src/c.ts": "", "d.js": "", "e f.mjs": "", "data.json": "\ufeff1",

		"node_modules/dual/package.json": `{"exports": {"module": "./no.js", "import": "./i.mjs", "require": "./r.js"}}`,
		"node_modules/dual/i.mjs":        "", "node_modules/dual/r.js": "",
		"node_modules/old/package.json": `{"module": "no.js", "browser": "no.js", "main": "lib"}`,
		"node_modules/old/lib/index.js": "", "node_modules/old/no.js": "",
	}.load(t)
	assert.Equal(t, []string{
		"a.ts", "b.ts", "dir/index.ts", "src/c.ts", "d.js", "node_modules/dual/i.mjs", "node_modules/old/lib/index.js",
		"e f.mjs", "e f.mjs", "fs", "data.json", "node_modules/dual/r.js",
	}, paths(root, g.Entry.Requested))
}

func TestCompileErrors(t *testing.T) {
	for want, f := range map[string]files{
		"main.mjs:1:8: Cannot find module":                          {"main.mjs": "import './a.js'"},
		"main.mjs:1:8: Cannot find package 'a'":                     {"main.mjs": "import 'a'"},
		"main.mjs:1:8: The built-in module 'node:net' is not":       {"main.mjs": "import 'net'"},
		"main.mjs:1:9: The built-in module 'fs' has no export":      {"main.mjs": "import {watch} from 'fs'"},
		"main.mjs:1:8: Unknown file extension":                      {"main.mjs": "import './a.css'", "a.css": ""},
		"needs an import attribute":                                 {"main.mjs": "import './a.json'", "a.json": "1"},
		"a.json:2:1: Invalid JSON":                                  {"main.ts": "import './a.json'", "a.json": "[1,\n]"},
		"package.json:1:2: Invalid JSON":                            {"main.js": "", "package.json": "{x"},
		"main.js:1:1: This file is UTF-16":                          {"main.js": "\xff\xfea\x00"},
		"main.js:1:1: Cannot use import statement outside a module": {"main.js": "import 'fs'", "package.json": `{"type":"commonjs"}`},
		"main.js:1:1: Strict mode code may not":                     {"main.js": "with (a); export {}"},
		"a.mjs:1:4: Unexpected":                                     {"main.mjs": "import {a} from './a.mjs'", "a.mjs": "a +;"},
		"main.tsx:2:11: ":                                           {"main.tsx": "\n'é'; <a></b>"},
		"main.mjs:1:9: The requested module './a.mjs' does not":     {"main.mjs": "export {b} from './a.mjs'", "a.mjs": ""},
		"It is a CommonJS module":                                   {"main.mjs": "import {b} from './a.cjs'", "a.cjs": ""},
		"Package subpath './b' is not defined":                      {"main.mjs": "import 'a/b'", "node_modules/a/package.json": `{"exports": "./a.js"}`},
		"tsconfig.json: Expected":                                   {"main.mjs": "import 'a'", "tsconfig.json": "{x"},
		"conflicting star exports": {
			"main.mjs": "import {x} from './a.mjs'", "a.mjs": "export * from './b.mjs'; export * from './c.mjs'",
			"b.mjs": "export let x", "c.mjs": "export let x",
		},
	} {
		_, entry := f.write(t)
		_, err := Load(entry, Options{Builtins: builtins})
		assert.ErrorContains(t, err, want)
	}
	_, err := Load(t.TempDir(), Options{})
	assert.ErrorContains(t, err, "it is not a file")
}

func TestRequireAndImportCallsFailOnlyWhenRun(t *testing.T) {
	g, root := files{
		"main.js":  "const dir = './lib'; require(`${dir}/a`); require(x); require('no'); require('net'); import(x ? './bad.mjs' : 'fs')",
		"lib/a.js": "", "bad.mjs": "import {no} from './lib/a.js'",
	}.load(t)
	assert.Equal(t, []string{"main.js", "lib/a.js", "fs"}, paths(root, g.Modules))
	assert.Equal(t, "MODULE_NOT_FOUND", g.Entry.Requires.Find("no").Failure.Code)
	assert.Equal(t, "SyntaxError", g.Entry.ImportCalls.Find("./bad.mjs").Failure.Class)
	require.Len(t, g.Warnings, 2)
	assert.Contains(t, g.Warnings[0].Message, "node:net")
	assert.Contains(t, g.Warnings[1].Message, "bad.mjs:1:9")
}

func TestExportsFollowStarsAndSkipTypes(t *testing.T) {
	g, _ := files{
		"main.ts": `export * from "./a"; export * from "./b"; export * from "./main"; export { T } from "./a"
			import { T as U, both as c } from "./a"; export { U, c }; export * as "😀" from "./a"; export * as "\uffff" from "./a"`,
		"a.ts": "export type T = 1; export let clash, both; export default 1",
		"b.ts": "export let clash; export { both } from './a'",
	}.load(t)
	assert.Equal(t, []string{"both", "c", "😀", "\uffff"}, exportNames(g.Entry))
	exports := g.Entry.Exports()
	assert.Equal(t, exports[0].Origin, exports[1].Origin)
	assert.Equal(t, "both", exports[1].Origin.Binding.Name)
}

func TestOrderCyclesAndAwait(t *testing.T) {
	g, root := files{
		"main.mjs": "import './a.mjs'; import './free.mjs'", "a.mjs": "import './b.mjs'; import './slow.mjs'", "b.mjs": "import './a.mjs'",
		"slow.mjs": "export let x = await 1", "free.mjs": "export let x",
	}.load(t)
	order := g.Entry.EvaluationOrder()
	assert.Equal(t, []string{"b.mjs", "slow.mjs", "a.mjs", "free.mjs", "main.mjs"}, paths(root, order))
	var flags [][3]bool
	for _, m := range order {
		flags = append(flags, [3]bool{m.Cyclic, m.HasAwait, m.Async})
	}
	assert.Equal(t, [][3]bool{{true, false, true}, {false, true, true}, {true, false, true}, {}, {false, false, true}}, flags)
	assert.True(t, order[1].Exports()[0].Origin.Binding.NeedsDeadZone)
	assert.False(t, order[3].Exports()[0].Origin.Binding.NeedsDeadZone)
}

func TestJSXAndDecoratorsKeepTheirPositions(t *testing.T) {
	for name, text := range map[string]string{
		"main.tsx": "type T = 1\nlet a = <b>{c}</b>\n  'é'; import('./x')",
		"main.ts":  "@d class A { accessor a }\n\n  'é'; import('./x')\n//# sourceMappingURL=main.map\n",
	} {
		g, _ := files{name: text}.load(t)
		line, column := g.Entry.File.Position(g.Entry.Program.ImportCalls[0].Start)
		assert.Equal(t, [2]int{3, 8}, [2]int{line, column}, name)
	}
}

func TestTsconfigChangesFieldsAndImports(t *testing.T) {
	f := files{"main.ts": "import { type T } from './a'; class A { a }", "a.ts": "", "tsconfig.json": `{"extends": "./base.json"}`}
	for settings, changed := range map[string]bool{`"target": "es2022"`: false, `"target": "es2020", "verbatimModuleSyntax": true`: true} {
		f["base.json"] = `{"compilerOptions": {` + settings + `}}`
		g, _ := f.load(t)
		assert.Equal(t, changed, g.Entry.Program.Body.Body[0].(*syntax.ClassDecl).Class.InstanceInit == nil)
		assert.Equal(t, changed, len(g.Modules) == 2)
	}
}

func TestEmbeddedFiles(t *testing.T) {
	g, err := Load("node/os.ts", Options{Files: fstest.MapFS{
		"node/os.ts": {Data: []byte("export { a } from '../shared/a'")}, "shared/a.ts": {Data: []byte("export let a: number")},
	}})
	require.NoError(t, err)
	assert.Equal(t, "shared/a.ts", g.Entry.Exports()[0].Origin.Module.Path)
}

// Each text gives the names that Node finds in it, besides "default" and "module.exports".
var commonJSExports = map[string]string{
	`exports.a = 1; if (0) module.exports["b"] = 1; exports.c += 1; ({ exports: {} }).exports.d = 1`: "a b",

	`var a, c; module.exports = { a, b: c, "d": c, e: 1, f: c }`:                                    "a b d",
	`module.exports = { a: Math.abs, b: Math }`:                                                     "a",
	`module.exports = { ...require("./z.cjs"), a() {} }`:                                            "a z",
	`module.exports = require("./z.cjs")`:                                                           "z",
	`module.exports = require("./z.cjs"); module.exports = {}`:                                      "",
	`0 && __export(require("./z.cjs")); 0 && (exports.a = 1)`:                                       "a z",
	`if (0) { __exportStar(require("./z.cjs"), exports) }`:                                          "",
	`Object.defineProperty(exports, "__esModule", { value: true })`:                                 "__esModule",
	`Object.defineProperty(exports, "a", { get() { return f() } })`:                                 "",
	`Object.defineProperty(exports, "a", { enumerable: true, get: function () { return Math.E } })`: "a",
	`var _z = require("./z.cjs"); Object.keys(_z).forEach(function (key) {
		if (key === "default" || key === "__esModule") return; exports[key] = _z[key]; })`: "z",
}

func TestCommonJSExportsAreDetected(t *testing.T) {
	f, want := files{"z.cjs": "exports.z = 1"}, ""
	texts := slices.Sorted(maps.Keys(commonJSExports))
	for i, text := range texts {
		f[fmt.Sprint(i, ".cjs")] = text
		f["main.mjs"] += fmt.Sprintf("console.log(Object.keys(await import('./%d.cjs')).join(' '))\n", i)
	}
	g, _ := f.load(t)
	for i, text := range texts {
		names := append(strings.Fields(commonJSExports[text]), "default", "module.exports")
		slices.Sort(names)
		assert.Equal(t, names, exportNames(g.Entry.ImportCalls[i].Module), text)
		want += strings.Join(names, " ") + "\n"
	}
	t.Run("as Node does", func(t *testing.T) {
		output, err := exec.Command(tools.Node(t), g.Entry.Path).Output()
		require.NoError(t, err)
		assert.Equal(t, want, string(output))
	})
}
