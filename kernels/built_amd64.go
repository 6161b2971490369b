//go:build amd64 && gc && !purego

package kernels

const highestBuilt = AVX512
