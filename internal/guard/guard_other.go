//go:build !unix

package guard

import (
	"bytes"
	"testing"
)

var canaries = bytes.Repeat([]byte("canary\xa5"), 600)

func allocate(t testing.TB, size int) []byte {
	all := make([]byte, size+2*len(canaries))
	start, end := len(canaries), len(canaries)+size
	copy(all, canaries)
	copy(all[end:], canaries)
	t.Cleanup(func() {
		if !bytes.Equal(all[:start], canaries) || !bytes.Equal(all[end:], canaries) {
			t.Error("something wrote just outside a guarded region")
		}
	})
	return all[start:end:end]
}
