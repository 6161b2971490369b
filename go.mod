module github.com/blit8/blit8

go 1.26

require golang.org/x/sys v0.47.0

require (
	github.com/disintegration/imaging v1.6.2
	github.com/jsummers/gobmp v0.0.0-20230614200233-a9de23ed2e25
	golang.org/x/image v0.45.0
	golang.org/x/text v0.41.0
)
