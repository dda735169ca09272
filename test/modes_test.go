package test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quince"
	"quince/internal/tamper"
	"quince/measure"
	"quince/target"
	"quince/test/tools"
)

// modes are the ways to build a program that must not change what it does.
var modes = map[string]quince.Options{
	"unoptimized":  {Disable: quince.Optimizations()},
	"verify-facts": {VerifyFacts: true},
	"guards-fail":  {Tamper: &tamper.Hooks{Fails: func(int) bool { return true }}},
}

// isAboutLanguage picks the cases that test the compiler more than the library.
var isAboutLanguage = regexp.MustCompile(`^(numbers|arrays|objects|control|modules|gc|optimizer|language|lowering)/`).MatchString

func TestCasesInEachMode(t *testing.T) {
	for _, p := range findCases(t) {
		if !isAboutLanguage(p.name) && !p.inSample() && !tools.Thorough() {
			continue
		}
		for name, o := range modes {
			t.Run(name+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				p.check(t, target.Host(), o)
			})
		}
	}
}

// record returns the file of a program's profile.
func record(t *testing.T, entry string, args ...string) string {
	tools.Launch(t, target.Host(), "")
	recorded, _, err := measure.Profile(measure.Program{Compiler: &compiler, Entry: entry, Args: args}, nil, nil, nil)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "profile.json")
	require.NoError(t, os.WriteFile(path, recorded.Encode(), 0o644))
	return path
}

func TestCasesWithTheirProfiles(t *testing.T) {
	for _, p := range findCases(t) {
		if isAboutLanguage(p.name) {
			t.Run(p.name, func(t *testing.T) {
				t.Parallel()
				p.check(t, target.Host(), quince.Options{Profiles: []string{record(t, p.entry)}})
			})
		}
	}
}

func TestEachGuardFailsInTurn(t *testing.T) {
	cases := slices.DeleteFunc(findCases(t), func(p program) bool { return !strings.HasPrefix(p.name, "optimizer/guards_") })
	require.NotEmpty(t, cases)
	for _, p := range cases {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			guards := 1
			for failing := 0; failing < guards; failing++ {
				p.check(t, target.Host(), quince.Options{Tamper: &tamper.Hooks{Fails: func(guard int) bool {
					guards = max(guards, guard+1)
					return guard == failing
				}}})
			}
			require.Greater(t, guards, 10)
		})
	}
}
