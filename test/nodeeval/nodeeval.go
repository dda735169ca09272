// Package nodeeval asks Node for the expected results of differential tests. Inputs and results travel
// as JSON. It imports only test libraries.
package nodeeval

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/test/tools"
)

// The function may use these to carry doubles as decimal strings of their bits.
const prelude = `
const view = new DataView(new ArrayBuffer(8));
const fromBits = s => s === "NaN" ? NaN : (view.setBigUint64(0, BigInt(s)), view.getFloat64(0));
const toBits = x => x !== x ? "NaN" : (view.setFloat64(0, x), String(view.getBigUint64(0)));
`

// Map applies a JavaScript function to each input in one run of Node.
func Map[Out, In any](t testing.TB, function string, inputs []In) []Out {
	t.Helper()
	script := prelude + `process.stdout.write(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(` + function + `)))`
	encoded, err := json.Marshal(inputs)
	require.NoError(t, err)
	var stderr bytes.Buffer
	node := exec.Command(tools.Node(t), "-e", script)
	node.Stdin, node.Stderr = bytes.NewReader(encoded), &stderr
	stdout, err := node.Output()
	require.NoError(t, err, stderr.String())
	var results []Out
	require.NoError(t, json.Unmarshal(stdout, &results))
	require.Len(t, results, len(inputs))
	return results
}
