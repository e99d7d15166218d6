<?xml version="1.0" encoding="UTF-8"?>
<task trackingId="dc61ccdc-e8fd-4e52-a0f7-e91ea480a795" lang="python">
    <name>Insertion sort</name>
    <description>Sort a list in place, one insertion at a time.</description>
    <files>
        <file public="true" type="template" path="sorting.py"/>
        <file public="false" type="solution" path="sorting.py"/>
        <file public="true" type="test" path="test_sorting.py"/>
        <file public="false" type="acceptanceTest" path="test_sorting_hidden.py"/>
    </files>
</task>
