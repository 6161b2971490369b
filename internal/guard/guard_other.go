//go:build !unix

package guard

import "testing"

func allocate(t testing.TB, size int) []byte {
	t.Log("this system has no guard pages; only wrong bytes will be noticed")
	return make([]byte, size)
}
