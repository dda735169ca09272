package test

import (
	"bufio"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

// JSON.parse lives on the collected heap, so a compiled program answers for it: it accepts what Go does, and prints it back.
func FuzzJSON(f *testing.F) {
	f.Add(`{"a":[1,-0.5e+3,"\u00e9\n",null,{"a":true,"a":{}}],"__proto__":[],"7":"€"}`)
	f.Add(`[{"x":1,"y":2},{"x":1.5,"z":[01]}]`)
	entry := filepath.Join(f.TempDir(), "echo.js")
	require.NoError(f, os.WriteFile(entry, []byte(`require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  try { console.log(JSON.stringify(JSON.parse(Buffer.from(line, "hex").toString()), (_, v) => (v === 0 ? 0 : v))); } catch (e) { console.log(e.name); }
});`), 0o644))
	result, err := compiler.Build(entry, quince.Options{})
	require.NoError(f, err)
	tools.Write(f, entry+".exe", result.Output)
	program := tools.Launch(f, target.Host(), entry+".exe")
	questions, _ := program.StdinPipe()
	pipe, _ := program.StdoutPipe()
	require.NoError(f, program.Start())
	f.Cleanup(func() { _, _ = questions.Close(), program.Wait() })
	answers := bufio.NewReader(pipe)

	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text[:min(len(text), 1000)], "?")
		fmt.Fprintln(questions, hex.EncodeToString([]byte(text)))
		answer, err := answers.ReadString('\n')
		require.NoError(t, err)
		require.Equal(t, json.Valid([]byte(text)), answer != "SyntaxError\n", answer)
		// Go has no infinities, and takes all lone surrogates for one character.
		var want, got any
		if json.Unmarshal([]byte(text), &want) == nil && !strings.Contains(answer, `\ud`) {
			require.NoError(t, json.Unmarshal([]byte(answer), &got))
			require.Equal(t, want, got)
		}
	})
}
