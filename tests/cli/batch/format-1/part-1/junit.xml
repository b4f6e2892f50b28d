<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="2" failures="0" errors="0">
  <testsuite name="brake.st" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="Brake" classname="brake.st"/>
  </testsuite>
  <testsuite name="notes.xml" tests="1" failures="0" errors="0" skipped="1">
    <testcase name="notes.xml" classname="notes.xml">
      <skipped message="notes.xml:1:1: this XML file is not a PLCopen export">notes.xml:1:1: this XML file is not a PLCopen export
export the project as PLCopen XML (TC6) or as IEC 61131-10 XML</skipped>
    </testcase>
  </testsuite>
</testsuites>
