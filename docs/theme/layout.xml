<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title="Home"/>
    <tab type="pages" visible="yes" title="Contents" intro="The chapters, the pages for looking things up, and the manual."/>
    <tab type="modules" visible="yes" title="API reference" intro="Every public name, grouped by the chapter that explains it."/>
    <tab type="files" visible="yes" title="Headers">
      <tab type="filelist" visible="yes" title="Files" intro="The public headers, with their source and what each includes."/>
      <tab type="globals" visible="yes" title="All names" intro="Every public name, with the header that declares it."/>
    </tab>
  </navindex>
  <group>
    <detaileddescription title="Overview"/>
    <memberdecl>
      <nestedgroups visible="yes" title=""/>
      <classes visible="yes" title=""/>
      <defines title=""/>
      <typedefs title=""/>
      <enums title=""/>
      <functions title=""/>
      <variables title=""/>
      <membergroups visible="yes"/>
    </memberdecl>
    <memberdef>
      <defines title=""/>
      <typedefs title=""/>
      <enums title=""/>
      <functions title=""/>
      <variables title=""/>
    </memberdef>
  </group>
</doxygenlayout>
