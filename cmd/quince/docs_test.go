package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	fence = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	named = regexp.MustCompile(`^// (\S+\.[cm]?[jt]s)\n`)
	link  = regexp.MustCompile(`\]\(([^)#:]+)[^)]*\)`)
)

// A block of code that starts with a file's name is saved under it. In a console block each command is run, and must
// print the lines after it, in order; "..." stands for whatever varies.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			require.NoError(t, err)
			for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(string(text), ""), -1) {
				_, err := os.Stat(filepath.Join(filepath.Dir(page), match[1]))
				assert.NoError(t, err)
			}
			h := newHome(t)
			require.NoError(t, os.CopyFS(filepath.Join(h.folder, "examples"), os.DirFS("../../examples")))
			for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
				if name := named.FindStringSubmatch(block[2]); name != nil {
					h.write(name[1], block[2])
				} else if block[1] == "console" {
					h.follow(block[2])
				}
			}
		})
	}
}

func (h home) follow(transcript string) {
	for _, step := range strings.Split("\n"+transcript, "\n$ ")[1:] {
		line, wanted, _ := strings.Cut(step, "\n")
		got := h.output(line + " || echo the command failed")
		assert.NotContains(h, got, "the command failed", line)
		for _, part := range strings.FieldsFunc(strings.ReplaceAll(wanted, "...", "\n"), func(r rune) bool { return r == '\n' }) {
			require.Contains(h, got, strings.TrimSpace(part), line)
			_, got, _ = strings.Cut(got, strings.TrimSpace(part))
		}
	}
}
