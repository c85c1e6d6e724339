<objecttypes><objecttype name="Crate"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>
