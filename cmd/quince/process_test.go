package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/cache"
	"quince/target"
	"quince/test/tools"
)

// A home is a folder to run the command in.
type home struct {
	*testing.T
	folder, bin, cache string
}

func newHome(t *testing.T) home {
	tools.Launch(t, target.Host(), "")
	h := home{t, t.TempDir(), t.TempDir(), cache.Folder()}
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, filepath.Join(h.bin, "quince"))) // the tests' binary is the command under that name
	return h
}

func (h home) write(name, text string) { tools.WriteTree(h, h.folder, map[string]string{name: text}) }

func (h home) command(line string) *exec.Cmd {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = h.folder, append(os.Environ(), "QUINCE_CACHE="+h.cache, "PATH="+h.bin+":"+os.Getenv("PATH"))
	return command
}

func (h home) output(line string) string {
	got := tools.Run(h, h.command(line))
	return got.Stdout + got.Stderr
}

func TestRunSeesEveryChange(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	settled := func() string {
		time.Sleep(50 * time.Millisecond)
		h.output("quince run main.js") // which leaves a receipt
		return h.output("quince run main.js")
	}
	h.write("main.js", `console.log(require("./value"));`)
	h.write("value/index.js", `module.exports = "one";`)
	assert.Equal(t, "one\n", settled())
	assert.Equal(t, "two\n", h.output(`cp -p value/index.js old && sed s/one/two/ old > value/index.js && touch -r old value/index.js && quince run main.js`))
	assert.Equal(t, "two\n", settled())
	h.write("value.js", `module.exports = "nearer";`)
	assert.Equal(t, "nearer\n", h.output("quince run main.js"))
}

func TestCacheOutlivesRacesAndDamage(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.cache = t.TempDir()
	h.write("main.js", `console.log("sound");`)
	assert.Equal(t, "sound\nsound\n", h.output("quince run main.js & victim=$!; kill -9 $victim; quince run main.js & quince run main.js; wait 2>/dev/null"))
	files, _ := filepath.Glob(filepath.Join(h.cache, "*", "*"))
	require.NotEmpty(t, files)
	for _, path := range files {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for i := len(data) / 3; i < len(data); i += 97 {
			data[i]++
		}
		require.NoError(t, os.WriteFile(path, data, 0o755))
	}
	assert.Equal(t, "sound\n", h.output("quince run main.js"))
	assert.Empty(t, h.output("quince clean"))
	assert.NoDirExists(t, filepath.Join(h.cache, cache.Runtimes.Name))
	assert.NoDirExists(t, filepath.Join(h.cache, cache.Programs.Name))
}

func TestWatchRebuildsAndRestarts(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.write("main.js", `console.log(require("./value.js")); setInterval(() => {}, 1000);`)
	h.write("value.js", `module.exports = "first";`)
	command := h.command("exec quince run --watch main.js 2>&1")
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
	lines := bufio.NewScanner(output)
	await := func(text string) {
		for lines.Scan() && !strings.Contains(lines.Text(), text) {
		}
		require.Contains(t, lines.Text(), text)
	}
	await("first")
	h.write("value.js", `module.exports = ;`)
	await("value.js:1:18")
	h.write("value.js", `module.exports = "second";`)
	await("second")
	require.NoError(t, command.Process.Signal(syscall.SIGTERM))
	for lines.Scan() { // until the program, too, has let go of the pipe
	}
	assert.NoError(t, command.Wait())
}

type screen struct {
	sync.Mutex
	text string
}

func (s *screen) Write(data []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	s.text += string(data)
	return len(data), nil
}

func TestProgressShowsOnlyOnLongBuilds(t *testing.T) {
	var s screen
	_, done := showProgress(&s, time.Hour)
	done()
	assert.Empty(t, s.text)
	tell, done := showProgress(&s, 0)
	tell("linking")
	assert.Eventually(t, func() bool { s.Lock(); defer s.Unlock(); return strings.Contains(s.text, "quince: linking (") }, time.Minute, time.Millisecond)
	done()
	assert.True(t, strings.HasSuffix(s.text, clearLineCode))
}
