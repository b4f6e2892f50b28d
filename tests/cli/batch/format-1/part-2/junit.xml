<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="0" errors="0">
  <testsuite name="gate.st" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="Gate" classname="gate.st"/>
  </testsuite>
</testsuites>
