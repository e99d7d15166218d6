<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="bb75c1b3-97f5-464d-a45e-b381a9bd3706" lang="java" protectedRegions="auto">
    <name>A lending library</name>
    <description>Loans and late fees, with protected regions detected from the tests.</description>
    <files>
        <file public="true" type="template" path="Library.java"/>
        <file public="true" type="template" path="Fees.java"/>
        <file public="false" type="solution" path="Library.java"/>
        <file public="false" type="solution" path="Fees.java"/>
        <file public="true" type="test" path="LibraryTest.java"/>
        <file public="false" type="acceptanceTest" path="LibraryHiddenTest.java"/>
    </files>
</task>
