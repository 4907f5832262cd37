# The app as it is shipped, but for the one fuse that Playwright needs to attach.
extends: electron-builder.yml
directories:
  output: dist/smoke
electronFuses:
  enableNodeCliInspectArguments: true
