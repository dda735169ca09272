package main

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// findTests returns the wanted tests that any pattern matches, in order.
func findTests(root string, patterns []string, wanted func(name string) bool) ([]string, error) {
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	var names []string
	for _, pattern := range patterns {
		pattern = strings.Trim(pattern, "/")
		matcher := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "($|/)")
		start := pattern
		if before, _, found := strings.Cut(pattern, "*"); found {
			start = filepath.Dir(before)
		}
		matched := false
		err := fs.WalkDir(os.DirFS(filepath.Join(root, "test")), start, func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".js") && !strings.Contains(name, "_FIXTURE") && matcher.MatchString(name) {
				if matched = true; wanted(name) {
					names = append(names, name)
				}
			}
			return err
		})
		if err != nil || !matched {
			return nil, fmt.Errorf("no test under %s matches %s", filepath.Join(root, "test"), pattern)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// inSample picks one test in n by its name alone, so the choice is the same in every run.
func inSample(name string, n int) bool {
	return crc32.ChecksumIEEE([]byte(name))%uint32(max(n, 1)) == 0
}

// A test is one file of the suite, with what its front matter says (see the suite's INTERPRETING.md).
type test struct {
	path, text      string
	flags, includes []string
	phase, expected string // of the error that a negative test must give
}

var (
	frontMatter = regexp.MustCompile(`(?s)/\*---.*?---\*/`)
	listEntry   = regexp.MustCompile(`[\r\n](flags|includes):\s*(\[[^\]]*\]|(?:\s*- *\S+)+)`)
	listItem    = regexp.MustCompile(`\w[\w.-]*`)
	errorEntry  = regexp.MustCompile(`[\r\n] +(phase|type): *(\w+)`)
)

func readTest(path string) (*test, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t := &test{path: path, text: string(text)}
	matter := frontMatter.FindString(t.text)
	for _, entry := range listEntry.FindAllStringSubmatch(matter, -1) {
		if items := listItem.FindAllString(entry[2], -1); entry[1] == "flags" {
			t.flags = items
		} else {
			t.includes = items
		}
	}
	if _, negative, found := strings.Cut(matter, "negative:"); found {
		for _, entry := range errorEntry.FindAllStringSubmatch(negative, 2) {
			if entry[1] == "phase" {
				t.phase = entry[2]
			} else {
				t.expected = entry[2]
			}
		}
	}
	return t, nil
}

func (t *test) has(flag string) bool { return slices.Contains(t.flags, flag) }

const useStrict = `"use strict";` + "\n"

// prologues returns what precedes the test in each mode that it runs in.
func (t *test) prologues() []string {
	switch {
	case t.has("module"), t.has("raw"), t.has("noStrict"):
		return []string{""}
	case t.has("onlyStrict"):
		return []string{useStrict}
	}
	return []string{"", useStrict}
}
