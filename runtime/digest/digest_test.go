package digest

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

var references = map[Algorithm]func() hash.Hash{
	MD5: md5.New, SHA1: sha1.New, SHA224: sha256.New224, SHA256: sha256.New, SHA384: sha512.New384, SHA512: sha512.New,
}

func TestAgreesWithGoAfterEveryWrite(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	for algorithm, create := range references {
		var s State
		s.Reset(algorithm)
		reference := create()
		require.Equal(t, reference.BlockSize(), algorithm.BlockSize())
		for length := range 400 {
			data := make([]byte, length)
			_, _ = source.Read(data)
			s.Write(data)
			reference.Write(data)
			require.Equal(t, reference.Sum(nil), s.AppendSum(nil), "algorithm %d, write %d", algorithm, length)
		}
	}
}

func BenchmarkSHA256(b *testing.B) {
	var s State
	s.Reset(SHA256)
	data := make([]byte, 1<<16)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		s.Write(data)
	}
}
