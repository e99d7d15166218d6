<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="00937cf0-e80f-49ba-a43d-0c2bcb40659b" lang="python">
    <name>Moving average</name>
    <description>Smooth a numpy series in linear time with running totals.</description>
    <files>
        <file public="true" type="template" path="smoothing.py"/>
        <file public="false" type="solution" path="smoothing.py"/>
        <file public="true" type="test" path="test_smoothing.py"/>
        <file public="false" type="acceptanceTest" path="test_smoothing_hidden.py"/>
    </files>
</task>
