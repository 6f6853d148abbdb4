# The Debian package. `go run ./internal/tools/release` sets the variables and fills the tree.
name: fulcrum
version: ${FULCRUM_VERSION}
arch: ${FULCRUM_ARCH}
section: math
priority: optional
maintainer: The fulcrum project
description: |-
  terminal explorer for correlation and simple linear regression
  Drop, add and drag points on a scatter plot, and watch r, the slope and the
  residuals change. It includes samples, lessons, simulations and reports.
contents:
  - src: ${FULCRUM_TREE}
    dst: /usr
    type: tree
    expand: true
umask: 0o022
deb:
  compression: gzip
