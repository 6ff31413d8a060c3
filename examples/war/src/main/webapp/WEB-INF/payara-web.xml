<?xml version="1.0" encoding="UTF-8"?>
<payara-web-app>
  <class-loader delegate="false"/>
</payara-web-app>
