package test

import (
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/front/jslower"
	"quince/front/modules"
	"quince/front/syntax"
	"quince/target"
	"quince/test/tools"
)

// A workspace as pnpm lays it out. A text that starts with "->" is a link.
var workspace = map[string]string{
	"package.json":       `{ "private": true, "workspaces": ["packages/*"] }`,
	"tsconfig.base.json": "{\n  // shared\n  \"compilerOptions\": { \"baseUrl\": \".\", \"paths\": { \"@lib/*\": [\"lib/*\"] }, /* trailing */ },\n}",
	"lib/größe.ts":       "export const größe: number = `a\nb`.length;\n",

	"packages/app/package.json":      `{ "type": "module" }`,
	"packages/app/tsconfig.json":     "{ \"extends\": \"../../tsconfig.base.json\" // a comment\n}",
	"packages/app/main.ts":           "import { größe } from '@lib/größe';\nimport { both } from 'core';\nimport outer from 'outer';\nimport data from './data.json';\nconsole.log(größe, both, outer, data, 'x\\\ny');\n",
	"packages/app/data.json":         "{\n\"é\": 1\n}\n",
	"packages/app/node_modules/core": "-> ../../core", "packages/app/node_modules/outer": "-> ../../../node_modules/.pnpm/outer@1/node_modules/outer",
	"packages/core/package.json":       `{ "name": "core", "exports": { "import": "./index.mts" } }`,
	"packages/core/index.mts":          "import outer from 'outer';\nexport const both = ++outer.uses;\n",
	"packages/core/node_modules/outer": "-> ../../../node_modules/.pnpm/outer@1/node_modules/outer",

	"node_modules/.pnpm/outer@1/node_modules/outer/index.js": "module.exports = { uses: 0, inner: require('inner') };\n",
	"node_modules/.pnpm/outer@1/node_modules/inner":          "-> ../../inner@2/node_modules/inner",
	"node_modules/.pnpm/inner@2/node_modules/inner/index.js": "module.exports = 'two';\n",
}

func TestSourcesAsPeopleSaveThem(t *testing.T) {
	for name, save := range map[string]func(path, text string) string{
		"clean":          func(_, text string) string { return text },
		"crlf and é ü ✓": func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"mark":           func(_, text string) string { return "\ufeff" + text },
		"hashbang": func(path, text string) string {
			if filepath.Ext(path) == ".json" {
				return text
			}
			return "#!/usr/bin/env node\n" + text
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := filepath.Join(t.TempDir(), name)
			for path, text := range workspace {
				path = filepath.Join(root, path)
				require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
				if to, isLink := strings.CutPrefix(text, "-> "); isLink {
					require.NoError(t, os.Symlink(to, path))
				} else {
					require.NoError(t, os.WriteFile(path, []byte(save(path, text)), 0o644))
				}
			}
			got := runFor(t, filepath.Join(root, "packages/app/main.ts"), quince.Options{}, target.Host())
			assert.Equal(t, tools.Outcome{Stdout: "3 1 { uses: 1, inner: 'two' } { 'é': 1 } xy\n"}, got)
		})
	}
}

// numbered repeats a format, in which %[1]d counts.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestGeneratedCodeCompiles(t *testing.T) {
	const deep = syntax.MaxDepth / 5
	for name, c := range map[string]struct{ source, want string }{
		"table":    {"console.log([" + numbered(50_000, `{id:%[1]d,tags:["t%[1]d",1.5]},`) + "][two*9999].tags[0])", "t19998"},
		"switch":   {"switch(two*900){" + numbered(2000, `case %[1]d:console.log(%[1]d+1);break;`) + "}", "1801"},
		"loops":    {"let s=0;" + numbered(300, `for(let i=0;i<two;i++)s+=i*%d;`) + "console.log(s)", "44850"},
		"locals":   {"function f(x){" + numbered(1500, `let v%[1]d=x*%[1]d;if(x>9)v%[1]d++;`) + "return 0" + numbered(1500, "+v%d") + "}console.log(f(two)+f(10))", "13492500"},
		"brackets": {"console.log(" + strings.Repeat("[", deep) + "two" + strings.Repeat("][0]", deep) + ")", "2"},
		"branches": {numbered(deep, "if(two+%d){") + "console.log(two)" + strings.Repeat("}", deep), "2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := runFor(t, saved(t, "main.js", "const two=process.argv.length;"+c.source), quince.Options{}, target.Host())
			assert.Equal(t, tools.Outcome{Stdout: c.want + "\n"}, got)
		})
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	t.Parallel()
	large := saved(t, "large.js", "")
	require.NoError(t, os.Truncate(large, modules.MaxFileBytes+1))
	for entry, message := range map[string]string{
		large: "larger than the limit of 256 MiB",
		saved(t, "deep.js", strings.Repeat("[", syntax.MaxDepth)):                      `deep.js:1:\d+: .*nested too deeply`,
		saved(t, "loops.js", strings.Repeat("while (a) ", jslower.MaxLoopDepth+1)+";"): `loops.js:1:\d+: Loops are nested too deeply`,
		saved(t, "long.js", strings.Repeat("a=b.c+d.e;", jslower.MaxOperations/5)):     `long.js:1:\d+: The function is too large`,
	} {
		_, err := compiler.Build(entry, quince.Options{})
		require.Error(t, err)
		assert.Regexp(t, message, err.Error())
		assert.Less(t, len(err.Error()), 1000)
	}
}

func TestNoPageIsWritableAndExecutable(t *testing.T) {
	entry := saved(t, "main.js", `console.log(/a+/.test("a"), require("fs").readFileSync("/proc/self/maps", "utf8"))`)
	for _, system := range []string{"linux-amd64", "linux-arm64"} {
		result, err := compiler.Build(entry, quince.Options{Target: system})
		require.NoError(t, err)
		file, err := elf.NewFile(strings.NewReader(string(result.Output)))
		require.NoError(t, err)
		for _, segment := range file.Progs {
			assert.NotEqual(t, elf.PF_W|elf.PF_X, segment.Flags&(elf.PF_W|elf.PF_X))
		}
		if system == target.Host().String() {
			tools.Write(t, entry+".exe", result.Output)
			maps := tools.Run(t, exec.Command(entry+".exe")).Stdout
			assert.Contains(t, maps, " r-xp ")
			assert.NotRegexp(t, ` .wx. `, maps)
		}
	}
}
