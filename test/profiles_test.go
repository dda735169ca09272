package test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quince"
	"quince/profile"
	"quince/ssa/explain"
	"quince/target"
	"quince/test/tools"
)

// Nothing in this text says what the list holds.
const summer = `exports.total = function total(list) {
  let sum = 0;
  for (let i = 0; i < list.length; i++) sum = (sum + list[i] * 3) % 1000;
  return sum;
};
`

// project writes a program that uses summer as a package, and returns its folder and entry.
func project(t *testing.T, version, library string) (root, entry string) {
	root = t.TempDir()
	tools.WriteTree(t, root, map[string]string{
		"package.json":                     `{}`,
		"main.cjs":                         `const total = new WeakRef(require("summer").total).deref(), list = JSON.parse(process.argv[2]); for (let i = 0; i < 500; i++) total(list); console.log(total(list));`,
		"node_modules/summer/package.json": `{"name": "summer", "version": "` + version + `"}`,
		"node_modules/summer/index.js":     library,
	})
	return root, filepath.Join(root, "main.cjs")
}

func isProfiled(t *testing.T, entry string, o quince.Options) bool {
	return slices.ContainsFunc(explained(t, entry, "total", o), func(e explain.Entry) bool { return strings.Contains(e.Detail, "a profile") })
}

func TestProfiles(t *testing.T) {
	const input = "[1, 2, 3, 4, 5, 6, 7, 8]"
	_, entry := project(t, "1.0.0", summer)
	path := record(t, entry, input)
	given := quince.Options{Profiles: []string{path}}

	t.Run("saves instructions", func(t *testing.T) {
		assert.False(t, isProfiled(t, entry, quince.Options{}))
		assert.Less(t, executed(t, entry, given, input), 0.8*executed(t, entry, quince.Options{}, input))
	})
	t.Run("only costs speed if wrong", func(t *testing.T) {
		assert.Equal(t, "25.5\n", runFor(t, entry, given, target.Host(), `[0.5, "7", null, true]`).Stdout)
		_, other := project(t, "1.0.0", `exports.total = function total(list) { let s = ""; for (let i = 0; i < list.length; i++) s = s + list[i]; return s; };`)
		assert.Equal(t, "ab\n", runFor(t, other, given, target.Host(), `"ab"`).Stdout)
	})
	t.Run("outlives edits", func(t *testing.T) {
		_, edited := project(t, "1.0.0", "// a new line\nfunction added(x) { return x.y; }\n"+strings.Replace(summer, "let sum", "if (!list) throw added;\n  let sum", 1))
		assert.True(t, isProfiled(t, edited, given))
	})
	t.Run("is found", func(t *testing.T) {
		for _, c := range []struct {
			place, version string
			used           bool
		}{
			{profile.ProjectFolder + "/any.json", "1.0.0", true},
			{"node_modules/summer/" + profile.ShippedName, "1.0.0", true},
			{profile.ProjectFolder + "/any.json", "2.0.0", false},
		} {
			root, entry := project(t, c.version, summer)
			tools.WriteTree(t, root, map[string]string{c.place: read(t, path)})
			assert.Equal(t, c.used, isProfiled(t, entry, quince.Options{}), "%+v", c)
			assert.False(t, isProfiled(t, entry, quince.Options{Disable: []string{"profiles"}}))
		}
	})
	t.Run("in the first format", func(t *testing.T) {
		assert.True(t, isProfiled(t, entry, quince.Options{Profiles: []string{"../profile/testdata/version1.json"}}))
	})
}
