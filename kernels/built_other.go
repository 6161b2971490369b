//go:build !amd64 || !gc || purego

package kernels

const highestBuilt = Generic
