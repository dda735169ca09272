package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
)

// What the host provides. A test gets only the parts that it may need.
var prelude = []struct {
	needed *regexp.Regexp
	text   string
}{
	{regexp.MustCompile(`\bprint[(;]`), "function print(text) { console.log(text); }\n"},
	{regexp.MustCompile(`\$262`), "var $262 = { global: globalThis, detachArrayBuffer: function (buffer) { if (!buffer.detached) buffer.transfer(); } };\n"},
	{regexp.MustCompile(`Promise|async|await|import`), "if (process.on) process.on('unhandledRejection', function () {});\n"},
}

// Changes to harness files: two of them make code at run time, and an uncaught Test262Error should show its message.
var rewrites = map[string][]struct {
	old *regexp.Regexp
	new string
}{
	"sta.js": {{regexp.MustCompile(`\z`), "\nObject.defineProperty(Test262Error.prototype, 'stack', { configurable: true, get: Test262Error.prototype.toString });"}},
	"resizableArrayBufferUtils.js": {
		{regexp.MustCompile(`(?s)function subClass\(type\) \{.*?\n\}`), ""},
		{regexp.MustCompile(`subClass\('(\w+)'\)`), "class My$1 extends $1 {}"},
	},
	"wellKnownIntrinsicObjects.js": {
		{regexp.MustCompile(`source: ['"](.+)['"],`), "$0 get: function () { return $1; },"},
		{regexp.MustCompile(`new Function\(.*\)\(\)`), "wkio.get()"},
	},
}

// harness returns the script that runs before a test.
func (r *runner) harness(t *test) (string, error) {
	names := []string{"assert.js", "sta.js"}
	if t.has("async") {
		names = append(names, "doneprintHandle.js")
	}
	var files strings.Builder
	for _, name := range append(names, t.includes...) {
		data, err := os.ReadFile(filepath.Join(r.root, "harness", name))
		if err != nil {
			return "", err
		}
		text := frontMatter.ReplaceAllString(string(data), "")
		for _, rewrite := range rewrites[name] {
			text = rewrite.old.ReplaceAllString(text, rewrite.new)
		}
		files.WriteString(text + "\n")
	}
	host := ""
	for _, part := range prelude {
		if part.needed.MatchString(t.text) || part.needed.MatchString(files.String()) {
			host += part.text
		}
	}
	return host + files.String(), nil
}

// asGlobals turns a script into a CommonJS module that declares the same global names.
func asGlobals(script string) (string, error) {
	tree, err := syntax.Parse(&source.File{Path: "harness", Text: script}, syntax.Options{Goal: syntax.Script})
	if err != nil {
		return "", err
	}
	info, err := scope.Analyze(tree)
	if err != nil {
		return "", err
	}
	for _, b := range info.Top.Body.Bindings {
		if b.Kind != scope.This {
			script += "globalThis." + b.Name + " = " + b.Name + ";\n"
		}
	}
	return script, nil
}

var neighbour = regexp.MustCompile(`["']\./([\w.-]+)["']`)

// addFixtures adds the files beside a test that some text names, and those that they name.
func addFixtures(files map[string]string, folder, text string) {
	for _, match := range neighbour.FindAllStringSubmatch(text, -1) {
		if _, added := files[match[1]]; !added {
			if data, err := os.ReadFile(filepath.Join(folder, match[1])); err == nil {
				files[match[1]] = string(data)
				addFixtures(files, folder, string(data))
			}
		}
	}
}

const entryName = "entry.js"

// program returns the files of the program that runs a test, by name.
func (r *runner) program(t *test, prologue string) (map[string]string, error) {
	files, harness := map[string]string{"package.json": `{"type": "module"}`}, ""
	if !t.has("raw") && t.phase != "parse" {
		var err error
		if harness, err = r.harness(t); err != nil {
			return nil, err
		}
	}
	addFixtures(files, filepath.Dir(t.path), t.text)
	if !t.has("module") {
		files[entryName] = prologue + harness + t.text
		return files, nil
	}
	own := filepath.Base(t.path)
	files[own], files[entryName] = t.text, "import './harness.cjs';\nimport './"+own+"';\n"
	var err error
	files["harness.cjs"], err = asGlobals(harness)
	return files, err
}
