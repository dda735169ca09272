package substrate

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/link"
	"quince/target"
	"quince/test/tools"
)

func TestStreamIsChaCha20(t *testing.T) {
	const fromOpenSSL = "1840b88127dff2a780984770989f58f444fc15b90c7d51332fa182b83403014d"
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		output, _ := build(t, system, link.Options{}).run(t, "stream", "1000")
		require.Len(t, output, 512+len("done\n"))
		var inOrder []byte
		for block := range 8 {
			for word := range 16 {
				inOrder = append(inOrder, output[block/4*256+word*16+block%4*4:][:4]...)
			}
		}
		assert.Equal(t, fromOpenSSL, fmt.Sprintf("%x", sha256.Sum256(inOrder)))
	})
}
